/* endless.h: the proof that spares an endless loop its grace on the clock. The worker has seen the loop come back to
 * its head with the same locals. If nothing on the way round changes what the loop can see, it always will. */
#ifndef MT_ENDLESS_H
#define MT_ENDLESS_H
#include "mutants/weave.h"
#include "run/wire.h"

/* `circle` is the probes on the way round, and `threads` the live threads of the tests. */
bool mt_is_endless(const mt_weave *weave, const mt_woven_mutant *mutant, mt_counts circle, uint32_t threads);
#endif
