/* solo.h: which units can use what a mutant built before they ran. A test that takes something from a cache, a
 * singleton or an initialised class builds it itself when it runs *solo*: unmutated, in a new JVM, with no other class
 * before it. So one that passes solo without reaching the mutant has no use for its work, and is a *stranger* to it.
 * Solos take time, so they are run only as fast as the units that they could rule out have cost it. */
#ifndef MT_SOLO_H
#define MT_SOLO_H
#include "run/trial.h"

/* For a session that is about to judge these mutants. */
mt_solos *mt_solos_new(mt_session *session, mt_indexes mutants);

/* The candidates, in order, less those that are known to be strangers. A quick suite is left whole. */
mt_indexes mt_without_strangers(const mt_lane *lane, mt_arena *arena, uint32_t mutant, mt_indexes candidates);
#endif
