/* error.h: what went wrong. The code that finds a fault words it, cause then cure; its callers only pass it up. */
#ifndef MT_ERROR_H
#define MT_ERROR_H

typedef enum {
    MT_OK,
    MT_BAD_INPUT,   /* usage, configuration, a user's file or the machine: exit 2 */
    MT_UNSUPPORTED, /* valid, but past what this version can do: exit 2 */
    MT_RED_SUITE,   /* tests fail unmutated: exit 3 */
    MT_OWN_FAULT,   /* exit 4 */
    MT_INTERRUPTED, /* exit 130 */
} mt_status;

typedef struct {
    mt_status status;
    char message[8192];
} mt_error;

/* Always returns false, so that `return mt_fail(...)` reads well. */
[[gnu::format(printf, 3, 4)]] bool mt_fail(mt_error *err, mt_status status, const char *format, ...);
#endif
