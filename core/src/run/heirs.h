/* heirs.h: the units that use what a class initialiser built with a mutant. An *heir* names a static field that
 * differs. Where anything in a class may, it enters a method of that class, or one that names its static fields; or it
 * is the heir of another class whose initialiser does. */
#ifndef MT_HEIRS_H
#define MT_HEIRS_H
#include "run/estate.h"
#include "run/ranking.h"

typedef struct {
    mt_indexes units;  /* with those that reach the mutant, and those that use what any of them builds */
    bool are_in_sight; /* there is no other, and none passes anything on by way of a library */
    bool get_nothing;  /* the estate is empty, so not even reflection makes another */
} mt_heirs;

mt_heirs mt_find_heirs(const mt_session *session, mt_arena *arena, uint32_t mutant, mt_estate estate);

/* The quickest and likeliest of them, for a small share of the suite's time. */
mt_indexes mt_likely_heirs(const mt_session *session, mt_arena *arena, mt_ranking *ranking, uint32_t mutant,
                           mt_heirs all);
/* The whole suite, less its slowest units among those that are no heirs. The quick ones stay, since reflection can make
 * an heir that the recording does not show. */
mt_indexes mt_without_slow_strangers(const mt_session *session, mt_arena *arena, mt_heirs heirs);
#endif
