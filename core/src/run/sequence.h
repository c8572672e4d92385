/* sequence.h: runs units as the build would, over as many JVMs as that takes. */
#ifndef MT_SEQUENCE_H
#define MT_SEQUENCE_H
#include "run/trial.h"

/* Starts JVMs of this form as the build would: the first unless the worker is running, and the next as forks require.
 * Unless the plan stops at a failure, a unit that costs its JVM fails, and the rest go on. The last JVM stays up. */
mt_trial mt_try_in_order(mt_worker *worker, const mt_lane *lane, mt_arena *arena, const mt_form *form, mt_plan plan);
#endif
