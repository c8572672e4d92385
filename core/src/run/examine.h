/* examine.h: finds out why a test failed with no mutant in. It is red, flaky, in need of the tests before it, unable
 * to run twice, or it clashed with another worker. Only one thread examines, and nothing else runs meanwhile. */
#ifndef MT_EXAMINE_H
#define MT_EXAMINE_H
#include "run/record.h"

/* Stops the crew and returns false if one of these units never passes on the user's own classes.
 * One that fails there too, but has passed in some order, is marked flaky. */
bool mt_refuse_if_red(const mt_lane *lane, mt_arena *arena, mt_indexes failed, const mt_recording *recording);

/* Sorts out the units that failed backward or on a later run. */
void mt_examine_recording(mt_lane *lane, mt_arena *arena, const mt_recording *recording);

/* Leaves out each suspect that fails now and then in a new JVM and the build's order. */
void mt_examine_suspects(const mt_lane *lane, mt_arena *arena);

/* Whether these units, unmutated, pass in this order in a new JVM. Any thread may ask. */
bool mt_pass_unmutated(const mt_lane *lane, mt_arena *arena, mt_indexes units, mt_privacy privacy);

/* Whether a failure's causes show that a class of our making is invalid. */
bool mt_is_invalid_class(const char *causes);
/* Whether they point outside the JVM, or at the clock: other workers can bring those about. */
bool mt_may_be_a_clash(const char *causes, const char *reason);
/* No other JVM can bring this about. */
bool mt_is_out_of_heap(const mt_trial *trial);
#endif
