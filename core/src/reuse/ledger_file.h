/* ledger_file.h: a ledger on disk, with the digests of all that it rests on. Only the build of mutastic that wrote a
 * file trusts it, so the format is free to change. */
#ifndef MT_LEDGER_FILE_H
#define MT_LEDGER_FILE_H
#include "reuse/ledger.h"

typedef struct {
    uint64_t key, digest;
    uint32_t flags; /* a method's roles; of a class, these: */
} mt_print;
enum { MT_WAS_FINDABLE = 1, MT_WAS_TEST = 2, MT_WAS_IN_VIEW = 4 };
typedef MT_LIST(mt_print) mt_prints;

/* Its numbers are of its own lists, and are all in range. */
typedef struct {
    uint32_t run;
    bool is_entangled;
    mt_prints surroundings, classes, methods;
    MT_LIST(mt_test_group) groups;
    MT_LIST(mt_known_test) tests;
    MT_LIST(mt_ledger_entry) entries;
} mt_stored_ledger;

/* False if there is no such file, or it is damaged. */
bool mt_ledger_read(mt_stored_ledger *out, mt_arena *arena, const char *path);
bool mt_ledger_write(const mt_ledger *ledger, const char *path, mt_error *err);
#endif
