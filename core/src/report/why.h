/* why.h: why no test noticed a mutant, and its change in a few words. Code stands between backquotes. */
#ifndef MT_WHY_H
#define MT_WHY_H
#include "run/judge.h"
#include "source/place.h"

/* A sentence; nullptr unless it is missed or not covered. */
const char *mt_why_missed(mt_arena *arena, const mt_mutant *mutant, const mt_placement *placement,
                          const mt_verdict *verdict);
/* "`a >= b` → `a > b`"; nullptr without a replacement. */
const char *mt_change_in_short(mt_arena *arena, const mt_placement *placement);
#endif
