/* warm.h: the fast path. A lane's worker judges one woven mutant after another, behind guards that send a mutant to a
 * fresh JVM whenever what the worker remembers could have made the verdict. */
#ifndef MT_WARM_H
#define MT_WARM_H
#include "run/fresh.h"
#include "run/ranking.h"

/* MT_PENDING if it cannot be sure; *lead then says why. One that `may_put_off` also gives MT_PENDING, with the unit to
 * start from next time, where it would otherwise wait for another worker. */
mt_ruling mt_judge_warm(mt_lane *lane, mt_arena *arena, mt_ranking *ranking, uint32_t mutant, mt_lead *lead,
                        bool may_put_off);

/* Whether the unit passes in the lane's worker with no mutant on. One that keeps failing is ended. */
bool mt_passes_warm(mt_lane *lane, mt_arena *arena, uint32_t unit, mt_privacy privacy);
#endif
