/* endless.h: the proof that spares an endless loop its grace on the clock. The worker has seen the loop come back to
 * its head with the same locals. If nothing on the way round can change what the loop sees, or if all that it can
 * change was seen to come back as well, it always will. */
#ifndef MT_ENDLESS_H
#define MT_ENDLESS_H
#include "mutants/weave.h"
#include "run/wire.h"

/* `circle` is the probes on the way round, and `flags` are MT_CIRCLE_ ones. */
bool mt_is_endless(const mt_weave *weave, const mt_woven_mutant *mutant, mt_counts circle, unsigned flags);
#endif
