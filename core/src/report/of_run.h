/* of_run.h: turns a run's mutants and verdicts into a report. */
#ifndef MT_OF_RUN_H
#define MT_OF_RUN_H
#include "report/report.h"
#include "source/place.h"

typedef struct {
    const mt_job *job;
    const mt_project *project;
    const mt_judgement *judgement;
    mt_sources *sources;
    const mt_placement *placements;
} mt_run;

/* Puts "start" and "end". */
void mt_put_span(cJSON *location, const mt_placement *placement);

/* What the mutant counts as: an arid one stays skipped, whatever an audit found. */
mt_result mt_result_in(const mt_run *run, size_t mutant);
const char *mt_reason_in(const mt_run *run, size_t mutant); /* or nullptr */

/* The files and tests, without a record. A shard's mutants carry their place among all, from `order`; else it is
 * nullptr.
 */
bool mt_report_of_run(mt_report *out, mt_arena *arena, const mt_run *run, const uint32_t *order, mt_error *err);
#endif
