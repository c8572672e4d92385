/* job_flags.h: the job that --classes and its companions describe: one module, and one suite if it has tests. */
#ifndef MT_JOB_FLAGS_H
#define MT_JOB_FLAGS_H
#include "config/choices.h"
#include "config/job.h"

/* The first of those flags that was given, or nullptr. */
const mt_choice *mt_job_flag(mt_choices choices);
bool mt_job_from_flags(mt_job *out, mt_arena *arena, mt_choices choices, const char *directory, mt_error *err);
/* Fails unless each value of the option exists, as a directory or, if `or_file`, as a file. */
bool mt_check_chosen_paths(mt_arena *arena, mt_choices choices, const char *name, bool or_file, mt_error *err);
#endif
