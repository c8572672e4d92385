/* cache.h: opens each suite's ledger, from the folder `cache` under --out. */
#ifndef MT_CACHE_H
#define MT_CACHE_H
#include "run/recall.h"

typedef struct {
    mt_inventory *inventory; /* nullptr if nothing is to be reused or kept */
    mt_surroundings files;   /* as they were before any test ran */
    const char *refusal;     /* why that is, if the user did not ask for it */
} mt_cache;

mt_cache mt_cache_open(mt_arena *arena, const mt_job *job, const mt_project *project);
/* *cause gets why nothing of an earlier run can be reused, or stays. */
mt_recall *mt_cache_recall(const mt_cache *cache, mt_arena *arena, const mt_launch *launch, mt_indexes mutants,
                           const char **cause);
#endif
