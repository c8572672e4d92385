/* unheeded.h: mutants that only change a result which every caller drops. Reflection could still read it, so that is no
 * proof of equivalence, and they are judged; but no long test is spent on them. */
#ifndef MT_UNHEEDED_H
#define MT_UNHEEDED_H
#include "mutants/project.h"

/* Reads every class's constants, so it is for few mutants. Several threads may call this at once. */
bool mt_is_unheeded(const mt_project *project, mt_arena *arena, const mt_mutant *mutant);
#endif
