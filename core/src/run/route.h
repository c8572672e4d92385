/* route.h: the cheapest sound way to a mutant's verdict: a warm worker, then a reload, then a fresh JVM. */
#ifndef MT_ROUTE_H
#define MT_ROUTE_H
#include "run/warm.h"

/* Most urgent first. A fresh JVM can take long, and would leave the other lanes idle at the end. One that only waits
 * for a time-out comes later, since no catch in its test class can be confirmed meanwhile. A scout only
 * looks for the test to try first in fresh state, and is apt to cost its worker. A long run in a
 * fresh JVM comes last of all, since each catch in one of its classes would have to wait for it. */
typedef enum {
    MT_FRESH,
    MT_WARM,
    MT_PUT_OFF,
    MT_TIME_OUT,
    MT_LONG,
    MT_SCOUT,
    MT_RELOAD,
    MT_LONG_AFRESH,
    MT_DECIDED
} mt_stage;

static inline bool mt_needs_a_warm_worker(mt_stage stage) {
    return stage == MT_WARM || stage == MT_PUT_OFF || stage == MT_LONG || stage == MT_SCOUT;
}

typedef struct {
    uint32_t mutant;
    mt_lead lead;
    mt_ruling ruling;
    double seconds; /* that its hearings have taken */
    bool was_fresh; /* its quick units passed in a JVM of their own */
} mt_matter;

/* What MT_LONG will take if no test catches it there. */
double mt_long_seconds(const mt_session *session, uint32_t mutant);

/* Each starts at MT_WARM. Returns the stage to go on to; the matter's texts are then in the arena. */
mt_stage mt_hear(mt_lane *lane, mt_arena *arena, mt_ranking *ranking, mt_matter *matter, mt_stage stage);
#endif
