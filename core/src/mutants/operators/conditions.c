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
    static const char *const opposites[][2] = {{"", "!"}, {"== null", "!= null"}};
    const char *replacement = mt_relation(MT_ANY_OUTCOME ^ mt_true_outcomes(place->scope, place->at));
    for (int i = 0; i < 4; i++)
        if (mt_same(place->site.original, opposites[i / 2][i % 2]))
            replacement = opposites[i / 2][1 - i % 2];
    mt_write(place, (mt_instruction){.op = mt_opposite(place->instruction->op), .target = place->instruction->target});
    mt_propose(place, (mt_change){.replacement = replacement, .description = "every value takes the other branch"});
}
