/* job_file.h: reads the JSON form of a job (docs/job.md). Of the options it fills only `out`. */
#ifndef MT_JOB_FILE_H
#define MT_JOB_FILE_H
#include "config/job.h"

bool mt_job_read(mt_job *out, mt_arena *arena, const char *path, mt_error *err);
/* Touches no file: the absolute `path` names the job in messages and anchors its relative paths. */
bool mt_job_parse(mt_job *out, mt_arena *arena, mt_bytes json, const char *path, mt_error *err);
#endif
