/* hold.h: keeps tests apart that might clash over a port or a file, and gives the clock a quiet machine. */
#ifndef MT_HOLD_H
#define MT_HOLD_H
#include "run/session.h"

typedef enum {
    MT_SHARED,    /* beside anything; as MT_OWN_CLASS for a class that may clash */
    MT_OWN_CLASS, /* while no other worker runs these units' classes */
    MT_ALONE,     /* while no other worker runs anything */
} mt_privacy;

typedef struct {
    mt_indexes classes;
    mt_privacy privacy;
} mt_hold;

/* Waits its turn. A thread has one hold at a time. */
mt_hold mt_hold_take(mt_session *session, mt_arena *arena, mt_indexes units, mt_privacy privacy);
void mt_hold_release(mt_session *session, mt_hold hold);
/* Says that this hold may last far longer than its tests did in the recording. */
void mt_hold_for_long(mt_session *session, mt_hold hold);
/* Whether a private hold on this unit would probably have to wait for a slow test. */
bool mt_hold_would_wait(const mt_session *session, uint32_t unit, mt_privacy privacy);
#endif
