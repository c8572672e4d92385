/* feeds.h: where the work of each instruction ends up: in the sinks of arid rules, or in something that matters.
 * It is followed through the stack, locals, the method's own builders and arrays, conditions, and the results of
 * lambdas and of private methods that build a text. A rule is given by its index in mt_skip_rules. */
#ifndef MT_FEEDS_H
#define MT_FEEDS_H
#include "mutants/skips/analysis/inquiry.h"

/* Whether the instruction feeds this rule's sinks, and besides them only those of other rules. */
bool mt_only_feeds(mt_inquiry *in, uint32_t at, size_t rule);
/* Whether the mutant changes a call only in operands that the rule takes. */
bool mt_changes_taken_operands(mt_inquiry *in, const mt_candidate *candidate, size_t rule);
#endif
