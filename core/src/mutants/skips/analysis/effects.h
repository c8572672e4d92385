/* effects.h: whether a call does more than give a result. This is a judgement, by the code where the project has it and
 * otherwise by name: good enough for an arid rule, and no proof. */
#ifndef MT_EFFECTS_H
#define MT_EFFECTS_H
#include "mutants/skips/analysis/inquiry.h"

/* For a call or invokedynamic of the class. One that makes a lambda is judged by the lambda. */
bool mt_is_query(const mt_classes *classes, const mt_class *cls, const mt_instruction *call);
/* Whether the call changes its receiver and nothing else: a builder's append, a list's add, an iterator's next. */
bool mt_only_changes_receiver(const mt_constant *called);
/* Whether the instruction makes an object that no one else holds. */
bool mt_makes_object(const mt_instruction *instruction);
#endif
