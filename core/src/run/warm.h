/* warm.h: the fast path. A lane's worker judges one woven mutant after another, behind guards that send a mutant to a
 * fresh JVM whenever what the worker remembers could have made the verdict. */
#ifndef MT_WARM_H
#define MT_WARM_H
#include "run/fresh.h"
#include "run/ranking.h"

typedef enum {
    MT_QUICK_UNITS_OR_PUT_OFF, /* gives MT_PENDING, with the unit to start from next time, rather than wait for a worker
                                */
    MT_QUICK_UNITS,
    MT_LONG_UNITS,  /* those that loop or take long; they come last, when it is known whether C2 is worth starting */
    MT_CHEAP_UNITS, /* quick ones that need no long warming up either */
} mt_warm_pass;

/* MT_PENDING if it cannot be sure; *lead then says why. */
mt_ruling mt_judge_warm(mt_lane *lane, mt_arena *arena, mt_ranking *ranking, uint32_t mutant, mt_lead *lead,
                        mt_warm_pass pass);
#endif
