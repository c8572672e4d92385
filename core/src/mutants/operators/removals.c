/* Operators that drop a statement. Its operands are still evaluated. */
#include "mutants/operators/operator.h"

static void drop_call(mt_place *place) {
    mt_write_pops(place, place->step->operand_count);
    mt_write_zero(place, mt_return_type(place->instruction->constant->descriptor));
    mt_propose(place, (mt_change){.description = mt_format(place->arena, "does not call %s", mt_called_name(place))});
}

void mt_operator_remove_void_call(mt_place *place) {
    if (!place->step->result && *place->instruction->constant->name != '<')
        drop_call(place);
}

void mt_operator_remove_discarded_call(mt_place *place) {
    if (mt_result_is_discarded(place))
        drop_call(place);
}

void mt_operator_remove_field_write(mt_place *place) {
    mt_write_pops(place, place->step->operand_count);
    mt_propose(place, (mt_change){.description = mt_format(place->arena, "does not write field %s",
                                                           mt_to_utf8(place->scope->arena, place->site.original))});
}

/* A variable is in scope only once it is assigned. Without the table, a slot may have been another variable's, unless
 * it is a parameter's or the new value is computed from it. */
static bool is_reassignment(const mt_place *place) {
    const mt_code *code = place->scope->code;
    uint32_t slot = place->instruction->local;
    if (code->variables.count) {
        const mt_variable *variable = mt_find_variable(code, slot, place->at);
        return variable && *variable->name->name != '$';
    }
    for (uint32_t at = place->step->start; at < place->at; at++)
        if (mt_is_load(code->instructions[at].op) && code->instructions[at].local == slot)
            return true;
    return slot < code->entry.local_count;
}

/* The code that follows must verify with the old value in the slot. */
static bool old_value_fits(const mt_place *place) {
    const mt_scope *scope = place->scope;
    uint32_t slot = place->instruction->local;
    mt_type old = mt_local(&place->step->before, slot), stored = place->step->before.stack->type;
    if (place->instruction->op != OP_ASTORE)
        return old.tag == stored.tag;
    if (old.tag != MT_TYPE_OBJECT && old.tag != MT_TYPE_NULL)
        return false;
    if (scope->flow.keeps_declared_types && (scope->code->variables.count || slot < scope->code->entry.local_count))
        return true;
    mt_state after = mt_state_without_operands(place->step);
    return scope->code->is_framed && mt_state_fits(&after, &place->step[1].before);
}

void mt_operator_remove_assignment(mt_place *place) {
    if (!is_reassignment(place) || !old_value_fits(place))
        return;
    const char *name = *place->site.original ? mt_to_utf8(place->scope->arena, place->site.original) : "the local";
    mt_write_pops(place, 1);
    mt_propose(place, (mt_change){.description = mt_format(place->arena, "does not assign to %s", name)});
}
