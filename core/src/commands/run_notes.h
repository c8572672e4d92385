/* run_notes.h: what a run leaves beside its report for `verify` and `next`: the flags that described the project, and
 * the misses that have been fixed since. Notes that are damaged, or were copied from elsewhere, count as none. */
#ifndef MT_RUN_NOTES_H
#define MT_RUN_NOTES_H
#include "commands/request.h"

void mt_note_run(mt_request *request, const char *out);
/* Unless the request describes a project itself, gives it that of the last run. */
bool mt_recall_project(mt_request *request, const char *out, mt_error *err);

void mt_note_verified(mt_arena *arena, const char *out, mt_strings fixed, mt_strings still_missed);
mt_strings mt_verified_ids(mt_arena *arena, const char *out);
#endif
