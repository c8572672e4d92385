/* && and ||. The left side's exits trade places: what skipped the right side now runs it, and what ran it now skips it.
 * In a chain the result is that of changing the token: `a && b && c` becomes `a || b && c`, not `(a || b) && c`. */
#include "mutants/operators/operator.h"

static bool is_or(const mt_condition *connector) {
    return connector->left->jumps_if_true;
}

static bool has_pattern(const mt_scope *scope, const mt_condition *condition) {
    for (uint32_t at = condition->start; at <= condition->last; at++)
        if (scope->conditions[at] && mt_binds_pattern(scope, at))
            return true;
    return false;
}

/* A variable that the right side assigns is unassigned on a path that skips it. */
static bool can_jump(const mt_scope *scope, uint32_t from, uint32_t to) {
    mt_state after = mt_state_without_operands(&scope->steps[from]);
    return scope->steps[to].is_reached && mt_state_fits(&after, &scope->steps[to].before);
}

/* Edits the jumps of one side. They went to `skipped`, or on to the right side; they now go there, or to `decided`. */
static bool trade_exits(mt_place *place, const mt_condition *side, uint32_t skipped, uint32_t decided) {
    const mt_scope *scope = place->scope;
    if (side->left)
        return trade_exits(place, side->right, skipped, decided) && trade_exits(place, side->left, skipped, decided);
    mt_instruction jump = scope->instructions[side->last];
    uint32_t right_side = place->at + 1;
    if (side->last == place->at)
        jump = (mt_instruction){.op = mt_opposite(jump.op), .target = decided};
    else if (mt_destination(scope, jump.target) == skipped)
        jump.target = right_side;
    else if (jump.target == right_side)
        jump.target = decided;
    else
        return true;
    mt_also_edit(place, side->last);
    mt_write(place, jump);
    return can_jump(scope, side->last, jump.target);
}

void mt_operator_logical_connector(mt_place *place) {
    enum { LONGEST_CHAIN = 2000 }; /* instructions */
    const mt_scope *scope = place->scope;
    const mt_condition *connector = mt_connector_after(scope, place->at), *chain = connector;
    if (!connector)
        return;
    const mt_condition *left = connector->left;
    if (is_or(connector) && left->left && is_or(left))
        left = left->right;
    while (!is_or(connector) && chain->parent && chain->parent->left == chain && !is_or(chain->parent))
        chain = chain->parent;
    if (chain->last - chain->start > LONGEST_CHAIN || has_pattern(scope, chain))
        return;

    uint32_t skipped = mt_destination(scope, place->instruction->target);
    uint32_t last_target = scope->instructions[chain->last].target;
    if (!trade_exits(place, left, skipped,
                     mt_destination(scope, last_target) == skipped ? chain->last + 1 : last_target))
        return;
    place->site.kind = MT_SITE_CONNECTOR;
    place->site.original = is_or(connector) ? "||" : "&&";
    mt_propose(place, (mt_change){.replacement = is_or(connector) ? "&&" : "||",
                                  .description = is_or(connector) ? "needs both conditions instead of either"
                                                                  : "needs either condition instead of both"});
}
