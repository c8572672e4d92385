/* reload.h: fresh static fields without the price of a JVM. A warm worker loads the plain mutant and the rest of the
 * project in a class loader of their own. Libraries remember such a visit, so this is a worker's last kind of job; and
 * they keep what they hold, so it decides a miss only if the mutant's work cannot have ended up with one. */
#ifndef MT_RELOAD_H
#define MT_RELOAD_H
#include "run/fresh.h"

/* Not on the module path. */
bool mt_suite_reloads(const mt_session *session);
/* Counts what the units do in a new loader of these copies, of which there is one per entry of the project. */
mt_plan mt_reload_plan(const mt_session *session, mt_arena *arena, mt_indexes units, mt_strings copies);
/* Whether a reload can decide a miss of a mutant whose work any test may use. */
bool mt_may_reload_all(const mt_session *session, mt_arena *arena, uint32_t mutant, const mt_lead *lead);

/* MT_PENDING if it cannot be sure; the lead then loses the guesses that have passed. `plain` has a path per entry of
 * the project. */
mt_ruling mt_judge_reloaded(mt_lane *lane, mt_arena *arena, uint32_t mutant, mt_strings plain, mt_lead *lead);
#endif
