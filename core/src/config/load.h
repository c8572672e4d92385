/* load.h: puts a job together from the build or the user's description of it, the options and the project's files. */
#ifndef MT_LOAD_H
#define MT_LOAD_H
#include "config/ask_build.h"
#include "config/choices.h"
#include "config/job.h"

typedef struct {
    const char *home;
    const char *current; /* directory */
    const char *project; /* the directory that the user named, or nullptr */
    mt_choices *choices; /* gains those of mutastic.yaml */
    mt_strings warnings; /* filled in */
    mt_build_watcher build_watcher;
} mt_job_source;

bool mt_job_load(mt_job *out, mt_arena *arena, mt_job_source *source, mt_error *err);
#endif
