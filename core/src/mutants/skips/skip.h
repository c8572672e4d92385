/* skip.h: a skip rule is a file, in the folder of its kind, that defines one mt_skip_rule, and a line in rules.def.
 * It sees the method through an inquiry (analysis/inquiry.h). A rule that is unsure declines. */
#ifndef MT_SKIP_H
#define MT_SKIP_H
#include "mutants/operators/operator.h"
#include "mutants/skips/analysis/cursor.h"

/* A rule has any of the functions. */
typedef struct {
    mt_skip_kind kind;
    const char *name;   /* "output" */
    const char *reason; /* "only writes a log line" */
    /* Whether it skips the whole method. */
    bool (*covers)(mt_inquiry *in);
    /* Shown each instruction that can be reached. Sets skipped[i] for those whose every mutant it skips. */
    void (*mark)(mt_inquiry *in, uint32_t at, bool *skipped);
    bool (*matches)(mt_inquiry *in, const mt_candidate *candidate);
    /* Shown each call. It skips a call that is a sink, an operand that it takes (the receiver is the first), and
     * whatever only feeds them (analysis/feeds.h). */
    bool (*is_sink)(mt_inquiry *in, uint32_t at);
    bool (*takes)(mt_inquiry *in, uint32_t at, uint32_t operand);
} mt_skip_rule;

#define RULE(name) extern const mt_skip_rule mt_skip_##name;
#include "mutants/skips/rules.def"
#undef RULE

enum {
#define RULE(name) MT_RULE_INDEX_##name,
#include "mutants/skips/rules.def"
#undef RULE
    MT_SKIP_RULE_COUNT
};
extern const mt_skip_rule *const mt_skip_rules[MT_SKIP_RULE_COUNT];

static inline bool mt_is_made_by(const mt_candidate *candidate, const char *operators) {
    return mt_among(candidate->proposer->name, operators);
}

/* Sets skip, skip_rule, skip_reason and demanded in each candidate's mutant. Texts go in scope->classes->arena. */
void mt_apply_skips(const mt_scope *scope, mt_candidates candidates);
#endif
