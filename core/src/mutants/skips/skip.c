#include "mutants/skips/skip.h"

#include "mutants/skips/analysis/feeds.h"
#include "mutants/skips/user/wish.h"

const mt_skip_rule *const mt_skip_rules[] = {
#define RULE(name) &mt_skip_##name,
#include "mutants/skips/rules.def"
#undef RULE
};

static const char *reason_of(const mt_scope *scope, mt_skip_kind kind, const char *rule, const char *why) {
    static const char *const kinds[] = {[MT_SKIP_ARID] = "arid",
                                        [MT_SKIP_GENERATED] = "generated",
                                        [MT_SKIP_EQUIVALENT] = "equivalent",
                                        [MT_SKIP_USER] = "user"};
    return mt_format(scope->classes->arena, "%s: %s: %s", kinds[kind], rule, why);
}

static void skip(const mt_scope *scope, mt_mutant *mutant, mt_skip_kind kind, const char *rule, const char *why) {
    mutant->skip = kind;
    mutant->skip_rule = rule;
    mutant->skip_reason = reason_of(scope, kind, rule, why);
}

/* Whether all that a void method does is marked, or was written by the compiler. */
static bool is_whole_body(const mt_inquiry *in, const bool *marked) {
    bool any = false;
    for (uint32_t at = 0; at < in->count; at++) {
        int op = in->code[at].op;
        bool only_moves = op == OP_RETURN || op == OP_GOTO || op == OP_NOP || (op >= OP_POP && op <= OP_SWAP);
        if (!marked[at] && !in->generated[at] && !only_moves)
            return false;
        any |= marked[at];
    }
    return any;
}

static uint32_t first_jump(const mt_condition *condition) {
    while (condition->left)
        condition = condition->left;
    return condition->last;
}

static bool is_marked(const mt_inquiry *in, const mt_skip_rule *rule, const mt_candidate *candidate,
                      const bool *marked) {
    if (candidate->mutant.site.kind == MT_SITE_BODY)
        return is_whole_body(in, marked);
    if (candidate->mutant.site.kind != MT_SITE_CONNECTOR)
        return marked[candidate->at];
    /* No one wrote an && beside a condition that no one wrote. */
    bool left = marked[candidate->at], right = marked[first_jump(mt_connector_after(in->scope, candidate->at)->right)];
    return rule->kind == MT_SKIP_GENERATED ? left || right : left && right;
}

static void apply(mt_inquiry *in, size_t index, mt_candidates candidates, bool *marked) {
    const mt_skip_rule *rule = mt_skip_rules[index];
    bool is_covered = rule->covers && rule->covers(in), is_fed = rule->is_sink || rule->takes;
    memset(marked, 0, in->count);
    for (uint32_t at = 0; at < in->count && (rule->mark || is_fed); at++) {
        if (rule->mark && in->steps[at].is_reached)
            rule->mark(in, at, marked);
        marked[at] |= is_fed && mt_only_feeds(in, at, index);
    }
    for (uint32_t at = 0; at < in->count && rule->mark && rule->kind == MT_SKIP_GENERATED; at++)
        in->generated[at] |= marked[at];
    MT_EACH (candidate, candidates)
        if (!candidate->mutant.skip &&
            (is_covered || is_marked(in, rule, candidate, marked) || (rule->matches && rule->matches(in, candidate)) ||
             (rule->takes && mt_changes_taken_operands(in, candidate, index))))
            skip(in->scope, &candidate->mutant, rule->kind, rule->name, rule->reason);
}

void mt_apply_skips(const mt_scope *scope, mt_candidates candidates) {
    mt_inquiry *in = mt_inquire(scope);
    mt_wish wish = mt_annotated_wish(in), configured = mt_configured_wish(in);
    bool is_demanded = wish.kind == MT_WISH_MUTATE;
    if (wish.kind == MT_WISH_NONE)
        wish = configured;
    MT_EACH (candidate, candidates) {
        candidate->mutant.demanded = is_demanded;
        if (wish.kind == MT_WISH_SKIP)
            skip(scope, &candidate->mutant, MT_SKIP_USER, wish.rule, wish.reason);
    }
    bool *marked = MT_NEW(scope->arena, bool, in->count);
    for (size_t i = 0; i < MT_SKIP_RULE_COUNT && wish.kind != MT_WISH_SKIP; i++)
        if (wish.kind != MT_WISH_MUTATE || mt_skip_rules[i]->kind != MT_SKIP_ARID)
            apply(in, i, candidates, marked);
}
