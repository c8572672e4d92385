/* revival.h: whether a reload makes a unit do its first-use work again. It does if only the project's fields remember
 * that work. Where the unit also calls a library, which may remember it too, an unmutated reload is counted. */
#ifndef MT_REVIVAL_H
#define MT_REVIVAL_H
#include "run/session.h"

/* For each of these units. */
bool mt_reload_revives(mt_lane *lane, mt_arena *arena, mt_indexes units);
#endif
