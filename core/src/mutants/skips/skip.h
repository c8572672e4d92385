/* skip.h: a skip rule is a file in this folder that defines one mt_skip_rule, and a line in rules.def.
 * It sees the method (scope.h): its instructions, the verifier's types, who makes and takes each value, annotations,
 * and every class of the project. A rule that is unsure declines. */
#ifndef MT_SKIP_H
#define MT_SKIP_H
#include "mutants/operators/operator.h"
#include "mutants/skips/cursor.h"

/* A rule has one or both functions. */
typedef struct {
    mt_skip_kind kind;
    const char *name;   /* "output" */
    const char *reason; /* "only writes a log line" */
    /* Called once a method. Sets skipped[at] for the instructions whose every mutant it skips. */
    void (*mark)(const mt_scope *scope, bool *skipped);
    bool (*matches)(const mt_scope *scope, const mt_candidate *candidate);
} mt_skip_rule;

#define RULE(name) extern const mt_skip_rule mt_skip_##name;
#include "mutants/skips/rules.def"
#undef RULE

/* Sets skip, skip_rule, skip_reason and demanded in each candidate's mutant. Texts go in scope->classes->arena. */
void mt_apply_skips(const mt_scope *scope, mt_candidates candidates);
#endif
