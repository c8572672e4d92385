/* launcher.h: the JUnit Platform launcher, which builds supply by themselves and so most class paths lack. */
#ifndef MT_LAUNCHER_H
#define MT_LAUNCHER_H
#include "config/job.h"

typedef struct {
    const char *jar;     /* nullptr if the suite has a launcher, or no engine */
    bool on_module_path; /* as the engine's API is */
} mt_launcher;

/* Picks the shipped launcher of the engine's minor version. */
bool mt_find_launcher(mt_launcher *out, mt_arena *arena, const char *home, const mt_suite *suite, mt_error *err);
#endif
