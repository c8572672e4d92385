/* last_run.h: where things are for the commands that have no job and work on a run's report. */
#ifndef MT_LAST_RUN_H
#define MT_LAST_RUN_H
#include "commands/request.h"
#include "config/job.h"
#include "report/card.h"

typedef struct {
    const char *root; /* of the project */
    const char *out;
    const char *path; /* of mutation.json, which may not exist */
} mt_last_run;

/* Takes in the nearest mutastic.yaml. Without --out, looks for the newest report under target/ or build/ in the
 * current directory, then in those above it within the project. */
bool mt_find_last_run(mt_last_run *out, mt_request *request, mt_error *err);
/* May move the root up to the one that the report names. */
bool mt_read_last_run(mt_report *out, mt_last_run *last, mt_request *request, mt_error *err);

/* Its suggested commands work from the directory that the request was made in. */
mt_view mt_view_for(const mt_request *request, const mt_report *report, const char *out);

/* The row as the ignores and the baseline name it. */
mt_listed_mutant mt_listed_row(mt_arena *arena, const mt_last_run *last, const mt_row *row);
/* Says that the list at `path` was edited. */
void mt_announce_edit(mt_request *request, const char *path, size_t added, size_t removed, const mt_text *text);
#endif
