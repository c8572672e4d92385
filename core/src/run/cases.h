/* cases.h: a short cut through a class that is one unit only because of its runner. A failure is confirmed on the one
 * case that failed. Where the cases share no fixture, those that the mutant changes are also tried before the class is.
 * A miss has always passed the whole class. */
#ifndef MT_CASES_H
#define MT_CASES_H
#include "run/record.h"

void mt_keep_cases(mt_session *session, const mt_recording *recording);

/* The cases in which the mutant changes a value; none if running just those would save little. */
mt_strings mt_telling_cases(const mt_unit *unit, mt_arena *arena, const mt_woven_mutant *mutant);
/* The case at which this trial failed, if it may be run by itself; else none. */
mt_strings mt_failed_case(const mt_unit *unit, mt_arena *arena, const mt_trial *failed);
#endif
