/* costs.h: the account of the workers' time, for --timings. */
#ifndef MT_COSTS_H
#define MT_COSTS_H
#include "run/session.h"

/* Of one command to a worker, which has just ended. */
typedef struct {
    double since;
    double starting, waiting; /* seconds of it: for the JVM to come up, and for other workers */
} mt_cost;

/* Any thread may call this. The units share the time as they do unmutated. */
void mt_charge(mt_session *session, mt_activity activity, mt_cost cost, mt_indexes units);
/* These add to the floor. One thread at a time. */
void mt_charge_suite(mt_session *session);
void mt_charge_ruling(mt_session *session, uint32_t mutant, const mt_ruling *ruling);
#endif
