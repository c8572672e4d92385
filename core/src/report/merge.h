/* merge.h: one report from those of a run's shards, of several modules, or both. */
#ifndef MT_MERGE_H
#define MT_MERGE_H
#include "report/report.h"

/* Takes the parts' mutants out of them. The result has no record yet; a missing shard is one of its gaps.
 * Refuses a part that is given twice, and shards of different code or settings. */
bool mt_report_merge(mt_report *out, mt_arena *arena, mt_report *parts, size_t count, mt_error *err);
#endif
