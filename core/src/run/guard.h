/* guard.h: a scratch folder, and the small process (core/guard) that clears up if the core is killed. */
#ifndef MT_GUARD_H
#define MT_GUARD_H
#include "base/arena.h"
#include "base/error.h"

typedef struct mt_guard mt_guard;

bool mt_guard_start(mt_guard **out, mt_arena *arena, const char *home, mt_error *err);
const char *mt_guard_scratch(const mt_guard *guard);
/* Any thread may call these. The process leads a group of its own, and the whole group is meant. */
void mt_guard_watch(mt_guard *guard, int pid);
void mt_guard_kill(mt_guard *guard, int pid);
/* Returns once the scratch folder is gone. Accepts nullptr. */
void mt_guard_end(mt_guard *guard);
#endif
