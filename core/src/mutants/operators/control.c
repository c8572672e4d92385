/* Operators on throws and switches. */
#include "mutants/operators/operator.h"

/* A `finally` block ends by throwing again what it holds in a local that has no name. */
static bool is_written_throw(const mt_place *place) {
    const mt_value *thrown = place->step->operands[0];
    const mt_instruction *producer = mt_producer(place->scope, thrown);
    return producer && (producer->op != OP_ALOAD || mt_variable_of(place->scope, thrown->producer));
}

void mt_operator_remove_throw(mt_place *place) {
    const mt_scope *scope = place->scope;
    mt_state after = mt_state_without_operands(place->step);
    bool is_last = place->at + 1 == scope->code->count;
    bool can_go_on =
        is_last ? *mt_return_type(scope->method->descriptor) == 'V' && !mt_is_kotlin(scope->cls)
                : scope->code->is_framed && place->step[1].is_reached && mt_state_fits(&after, &place->step[1].before);
    if (!can_go_on || !is_written_throw(place))
        return;
    mt_write_op(place, OP_POP);
    if (is_last)
        mt_write_op(place, OP_RETURN);
    mt_propose(place, (mt_change){.description = "goes on instead of throwing"});
}

/* Such a switch has no default in the source, and would not compile with an arm less. */
static bool is_exhaustive(const mt_place *place) {
    const mt_instruction *otherwise = &place->scope->instructions[place->instruction->target];
    return mt_throws_no_branch(place->scope, place->instruction->target) ||
           (otherwise->op == OP_NEW &&
            mt_among(otherwise->constant->name, "java/lang/MatchException java/lang/IncompatibleClassChangeError"));
}

void mt_operator_remove_switch_arm(mt_place *place) {
    enum { MOST_CASES = 128 }; /* each mutant holds a copy of the switch */
    const mt_instruction *old = place->instruction;
    if (old->cases->count > MOST_CASES || is_exhaustive(place))
        return;
    uint32_t arms = 0;
    for (uint32_t previous = 0;; arms++) {
        uint32_t arm = MT_NOWHERE;
        MT_EACH (each, *old->cases)
            if (each->target != old->target && each->target > previous && each->target < arm)
                arm = each->target;
        if (arm == MT_NOWHERE)
            return;
        mt_cases *cases = MT_NEW(place->arena, mt_cases, 1);
        MT_EACH (each, *old->cases)
            MT_PUSH(place->arena, *cases, (mt_case){each->key, each->target == arm ? old->target : each->target});
        mt_write(place, (mt_instruction){.op = old->op, .target = old->target, .cases = cases});
        mt_propose(place, (mt_change){.replacement = mt_format(place->arena, "%u", arms),
                                      .description =
                                          mt_format(place->arena, "takes the default instead of arm %u", arms + 1)});
        previous = arm;
    }
}
