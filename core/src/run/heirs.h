/* heirs.h: the units that use what a class initialiser built with a mutant. An *heir* enters a method of that class, or
 * one that names its static fields; or it is the heir of another class whose initialiser does. */
#ifndef MT_HEIRS_H
#define MT_HEIRS_H
#include "run/ranking.h"

/* The quickest and likeliest of them, for a small share of the suite's time. */
mt_indexes mt_likely_heirs(const mt_session *session, mt_arena *arena, mt_ranking *ranking, uint32_t mutant);
/* The whole suite, less its slowest units among those that neither reach the mutant nor are heirs. The quick ones stay,
 * since reflection can make an heir that the recording does not show. */
mt_indexes mt_without_slow_strangers(const mt_session *session, mt_arena *arena, uint32_t mutant);
#endif
