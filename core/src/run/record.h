/* record.h: the unmutated runs of a suite, from which all else is known.
 *
 *   forward   in the build's order: what each unit reaches, and whether the suite is green
 *   backward  in a second JVM: which units need others before them; it also warms that worker
 *   again     in those two JVMs: see again.h */
#ifndef MT_RECORD_H
#define MT_RECORD_H
#include "run/trial.h"

/* Per unit, and in the order of the units. */
typedef struct {
    mt_outcome *first, *backward, *second, *third;
    mt_initialisers initialisers;
} mt_recording;

/* Fills the session's units and reach, and leaves its lanes' workers warm. */
bool mt_record(mt_session *session, mt_error *err);
#endif
