/* reach.h: reads the recording: which units reach and change each mutant, and which code only a first run enters. */
#ifndef MT_REACH_H
#define MT_REACH_H
#include "run/record.h"

typedef enum {
    MT_SAME_COUNTS,
    MT_OTHER_COUNTS, /* the second run reached all that the first did, but not as often */
    MT_LOST_PROBES,
} mt_difference;

/* By probe, with each probe once. */
void mt_sort_counts(mt_counts *counts);
/* Sorts both. */
mt_difference mt_compare_counts(mt_counts *first, mt_counts *second);

uint32_t mt_count_in(mt_counts sorted, uint32_t probe);

void mt_index_probes(mt_session *session);
bool mt_has_a_mutant(const mt_session *session, mt_counts counts);
/* Whether one of these probes is in a method that may leave something with a library. */
bool mt_any_may_register(const mt_session *session, mt_counts counts);
void mt_find_reach(mt_session *session, mt_recording *recording);

/* These units, which are in order, with each that needs one of them and all else that it needs. */
mt_indexes mt_with_dependents(const mt_session *session, mt_arena *arena, mt_indexes units);
/* The units that can notice the mutant, in order: those in which it changes a value, and those that build on them. */
mt_indexes mt_judges_of(const mt_session *session, mt_arena *arena, uint32_t mutant);
#endif
