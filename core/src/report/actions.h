/* actions.h: what GitHub Actions shows of a run: annotations on the lines, and the job's summary. */
#ifndef MT_ACTIONS_H
#define MT_ACTIONS_H
#include "report/card.h"

/* Workflow commands for the first misses, as many as a step may have. Paths are from `workspace`, if not nullptr. */
mt_strings mt_annotations_of(const mt_view *view, const char *workspace);
/* Appends Markdown to the file. */
bool mt_append_job_summary(const mt_view *view, const char *path, mt_error *err);
#endif
