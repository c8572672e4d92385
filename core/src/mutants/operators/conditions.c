/* Operators on one condition. */
#include "mutants/operators/operator.h"

/* Writes the jump of a condition that holds on these outcomes. */
static void write_relation(mt_place *place, int holds) {
    mt_instruction jump = *place->instruction;
    int jumping = place->scope->conditions[place->at]->jumps_if_true ? holds : MT_ANY_OUTCOME ^ holds;
    for (jump.op = jump.op >= OP_IF_ICMPEQ ? OP_IF_ICMPEQ : OP_IFEQ; mt_jump_outcomes(jump.op) != jumping;)
        jump.op++;
    mt_write(place, jump);
}

static bool is_ordering(int holds) {
    return holds != MT_EQUAL && holds != (MT_LESS | MT_GREATER);
}

void mt_operator_boundary(mt_place *place) {
    int holds = mt_true_outcomes(place->scope, place->at);
    if (!is_ordering(holds))
        return;
    write_relation(place, holds ^ MT_EQUAL);
    mt_propose(place, (mt_change){.replacement = mt_relation(holds ^ MT_EQUAL),
                                  .description = "equal values take the other branch"});
}

void mt_operator_negate(mt_place *place) {
    if (mt_binds_pattern(place->scope, place->at))
        return;
    static const char *const opposites[][2] = {{"", "!"}, {"== null", "!= null"}};
    const char *replacement = mt_relation(MT_ANY_OUTCOME ^ mt_true_outcomes(place->scope, place->at));
    for (int i = 0; i < 4; i++)
        if (mt_same(place->site.original, opposites[i / 2][i % 2]))
            replacement = opposites[i / 2][1 - i % 2];
    mt_write(place, (mt_instruction){.op = mt_opposite(place->instruction->op), .target = place->instruction->target});
    mt_propose(place, (mt_change){.replacement = replacement, .description = "every value takes the other branch"});
}

void mt_operator_remove_conditional(mt_place *place) {
    static const char *const pit_mutators[2][2] = {
        {MT_PIT("RemoveConditionalMutator_EQUAL_IF"), MT_PIT("RemoveConditionalMutator_EQUAL_ELSE")},
        {MT_PIT("RemoveConditionalMutator_ORDER_IF"), MT_PIT("RemoveConditionalMutator_ORDER_ELSE")}};
    const mt_scope *scope = place->scope;
    for (int holds = 1; holds >= 0; holds--) {
        bool jumps = holds == scope->conditions[place->at]->jumps_if_true;
        if (!jumps && mt_binds_pattern(scope, place->at))
            continue;
        mt_write_pops(place, place->step->operand_count);
        if (jumps)
            mt_write(place, (mt_instruction){.op = OP_GOTO, .target = place->instruction->target});
        mt_propose(place,
                   (mt_change){.replacement = holds ? "true" : "false",
                               .description = holds ? "the condition is always true" : "the condition is always false",
                               .pit_mutator = pit_mutators[is_ordering(mt_true_outcomes(scope, place->at))][jumps]});
    }
}

static bool compares_numbers(const mt_place *place) {
    if (place->instruction->op > OP_IF_ICMPLE || mt_tests_boolean(place->scope, place->at))
        return false;
    for (uint32_t i = 0; i < place->step->operand_count; i++)
        if (mt_declared_letter(place->scope, place->step->operands[i]) == 'Z')
            return false;
    return true;
}

/* No ordering holds of NaN, so it must count as greater for `<`, and as less for `>`. */
static void keep_nan_false(mt_place *place, int holds) {
    const mt_value *outcome = place->step->operands[0];
    const mt_instruction *compare = mt_producer(place->scope, outcome);
    if (!compare || compare->op < OP_FCMPL || compare->op > OP_DCMPG || !is_ordering(holds))
        return;
    int wanted = (compare->op < OP_DCMPL ? OP_FCMPL : OP_DCMPL) + (holds & MT_LESS ? 1 : 0);
    if (wanted != compare->op) {
        mt_also_edit(place, outcome->producer);
        mt_write_op(place, wanted);
    }
}

void mt_operator_comparison(mt_place *place) {
    int holds = mt_true_outcomes(place->scope, place->at);
    for (int other = MT_LESS; other < MT_ANY_OUTCOME && compares_numbers(place); other++) {
        bool is_made_elsewhere =
            other == (holds ^ MT_ANY_OUTCOME) || (is_ordering(holds) && other == (holds ^ MT_EQUAL));
        if (other == holds || is_made_elsewhere)
            continue;
        write_relation(place, other);
        keep_nan_false(place, other);
        mt_propose(place, (mt_change){.replacement = mt_relation(other),
                                      .description = mt_format(place->arena, "tests %s instead of %s",
                                                               mt_relation(other), mt_relation(holds))});
    }
}
