/* logging.h: what the calls of the logging libraries do. */
#ifndef MT_LOGGING_H
#define MT_LOGGING_H
#include "classfile/classfile.h"

typedef enum {
    MT_NOT_LOGGING,
    MT_LOG_WRITE,
    MT_LOG_LEVEL_TEST,
    MT_LOG_HELPER, /* finds a logger, level or marker, or wraps a value for a log line */
} mt_log_role;

/* `owner` is the library's class, where the call names a subclass. */
mt_log_role mt_log_role_of(const char *owner, const mt_constant *called);
#endif
