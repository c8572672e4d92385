#include "mutants/skips/skip.h"

static const mt_skip_rule *const rules[] = {
#define RULE(name) &mt_skip_##name,
#include "mutants/skips/rules.def"
#undef RULE
};

static void skip(const mt_scope *scope, mt_mutant *mutant, const mt_skip_rule *rule) {
    static const char *const kinds[] = {[MT_SKIP_ARID] = "arid",
                                        [MT_SKIP_GENERATED] = "generated",
                                        [MT_SKIP_EQUIVALENT] = "equivalent",
                                        [MT_SKIP_USER] = "user"};
    mutant->skip = rule->kind;
    mutant->skip_rule = rule->name;
    mutant->skip_reason = mt_format(scope->classes->arena, "%s: %s: %s", kinds[rule->kind], rule->name, rule->reason);
}

void mt_apply_skips(const mt_scope *scope, mt_candidates candidates) {
    bool *marked = MT_NEW(scope->arena, bool, scope->code->count);
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        memset(marked, 0, scope->code->count);
        if (rules[i]->mark)
            rules[i]->mark(scope, marked);
        MT_EACH (candidate, candidates)
            if (!candidate->mutant.skip &&
                (marked[candidate->at] || (rules[i]->matches && rules[i]->matches(scope, candidate))))
                skip(scope, &candidate->mutant, rules[i]);
    }
}
