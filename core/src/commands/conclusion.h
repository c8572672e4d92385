/* conclusion.h: the second half of the pass, which `run` and `report` share: from a report to files and an outcome. */
#ifndef MT_CONCLUSION_H
#define MT_CONCLUSION_H
#include "commands/request.h"
#include "config/mutant_list.h"
#include "report/of_run.h"

typedef struct {
    const char *out;
    const mt_mutant_list *baseline;
    cJSON *previous;   /* or nullptr */
    bool keeps_best;   /* the report is one that was concluded before */
    const mt_run *run; /* nullptr for a merge */
} mt_conclusion;

/* Makes `out`, and keeps other processes out of it until the arena is freed. */
bool mt_claim_directory(mt_arena *arena, const char *out, mt_error *err);
/* Finds out now whatever would stop it later, and keeps other processes out of `out` for as long as the request lives.
 */
bool mt_prepare_conclusion(mt_conclusion *conclusion, mt_request *request, mt_error *err);
/* The report has its record. */
bool mt_conclude(const mt_conclusion *conclusion, mt_request *request, mt_report *report, mt_error *err);
#endif
