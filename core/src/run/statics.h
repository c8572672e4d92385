/* statics.h: which units leave the project's static fields changed, and which units can then see that. What such a
 * *builder* did unmutated is still there in a warm worker, so a mutant that it reaches is judged in fresh state. */
#ifndef MT_STATICS_H
#define MT_STATICS_H
#include "run/record.h"

void mt_find_builders(mt_session *session, const mt_recording *recording);

/* Whether its first run leaves something that is not in the project's fields, and so outlasts a reload. */
static inline bool mt_leaves_unseen_state(const mt_unit *unit) {
    return unit->changes_settings || (unit->has_first_use && !unit->builds.count);
}

/* Whether that may be work which other units then take over. A setting, or something that only piles up, is not: a unit
 * that counts on it fails when the suite runs backward. */
static inline bool mt_may_feed_others(const mt_unit *unit) {
    return unit->does_less_later && !unit->builds.count;
}

/* Adds to `units` all that use what a builder among them built, in the build's order. */
void mt_add_users(const mt_session *session, mt_arena *arena, mt_indexes *units);
#endif
