/* reload.h: fresh static fields without the price of a JVM. A warm worker loads the plain mutant and the rest of the
 * project in a class loader of their own. Libraries remember such a visit, so this is a worker's last kind of job; and
 * they keep what they hold, so it decides a miss only where the lead does not ask for the whole suite. */
#ifndef MT_RELOAD_H
#define MT_RELOAD_H
#include "run/fresh.h"

/* MT_PENDING if it cannot be sure; the lead then loses the guesses that have passed. `plain` has a path per entry of
 * the project. */
mt_ruling mt_judge_reloaded(mt_lane *lane, mt_arena *arena, uint32_t mutant, mt_strings plain, mt_lead *lead);
#endif
