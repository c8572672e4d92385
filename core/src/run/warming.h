/* warming.h: runs with no mutant on in a lane's worker, which show whether it is fit to judge. */
#ifndef MT_WARMING_H
#define MT_WARMING_H
#include "run/trial.h"

/* A worker runs a unit unmutated before it judges with it, so that no mutant fills a cache. Whether these passed.
 * With `may_start_over`, a worker that an earlier mutant has spoilt is replaced for a second try. */
bool mt_warm_up(mt_lane *lane, mt_arena *arena, mt_indexes units, bool may_start_over);

/* If a mutant has left the worker dirty, these units clear that up by running without it, or the worker is ended. */
void mt_clean_up(mt_lane *lane, mt_arena *arena, mt_indexes units);

/* Whether the unit passes. A worker in which it keeps failing is ended. */
bool mt_passes_warm(mt_lane *lane, mt_arena *arena, uint32_t unit, mt_privacy privacy);
/* The same, of a plan for one unit. */
bool mt_plan_passes_warm(mt_lane *lane, mt_arena *arena, mt_plan plan);
#endif
