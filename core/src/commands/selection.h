/* selection.h: the first half of the pass: from a request to the job and the mutants that it is about. */
#ifndef MT_SELECTION_H
#define MT_SELECTION_H
#include "commands/request.h"
#include "config/mutant_list.h"
#include "report/of_run.h"
#include "source/place.h"

/* Everything here is freed with the request. */
typedef struct {
    mt_job job;
    mt_project *project;
    mt_sources *sources;
    const mt_placement *placements; /* per mutant; nullptr until a command needs them */
    mt_mutant_list baseline;
    mt_strings stale; /* ids in the ignores or the baseline that name no mutant any more */
    mt_strings gaps;  /* why this is less than the configured scope, a shard apart */
    cJSON *shard;     /* as in the report, or nullptr */
    uint32_t *order;  /* of a shard: each mutant's index among those of all shards */
    mt_run run;       /* once it is judged */
} mt_selection;

bool mt_select_job(mt_selection *out, mt_request *request, mt_error *err);
/* Reads the classes, applies the ignores and the shard, and warns of rules and entries that match nothing. */
bool mt_select_mutants(mt_selection *selection, mt_request *request, bool with_tests, mt_error *err);

/* An event that names the mutant. */
cJSON *mt_mutant_event(const char *reason, mt_selection *selection, const mt_mutant *mutant);
#endif
