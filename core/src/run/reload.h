/* reload.h: confirms the catch of a mutant that a class initialiser reaches, without the price of a JVM. A warm worker
 * loads the plain mutant and the rest of the project in a class loader of their own, so every initialiser runs again.
 * Libraries remember such a visit, so this is a worker's last kind of job, and it never decides a miss. */
#ifndef MT_RELOAD_H
#define MT_RELOAD_H
#include "run/fresh.h"

/* MT_CAUGHT, or MT_PENDING. `plain` has a path per entry of the project. */
mt_ruling mt_judge_reloaded(mt_lane *lane, mt_arena *arena, mt_strings plain, const mt_lead *lead);
#endif
