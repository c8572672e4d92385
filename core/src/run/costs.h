/* costs.h: the account of the workers' time, for --timings. */
#ifndef MT_COSTS_H
#define MT_COSTS_H
#include "run/trial.h"

/* Of one command to a worker, which has just ended. */
typedef struct {
    double since;
    double starting, waiting; /* seconds of it: for the JVM to come up, and for other workers */
} mt_cost;

/* Any thread may call this. The units share the time as they do unmutated. */
void mt_charge(mt_session *session, mt_activity activity, mt_cost cost, mt_indexes units);
/* For the floor. Any thread may note the pace of a run with a mutant on; rulings are counted under the lock. */
void mt_note_pace(mt_session *session, mt_indexes units, const mt_outcome *outcomes);
void mt_count_ruling(mt_session *session, uint32_t mutant, const mt_ruling *ruling);
void mt_add_floor(const mt_session *session);
#endif
