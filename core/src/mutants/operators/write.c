/* What operators write their edits with. */
#include "mutants/operators/operator.h"

void mt_also_edit(mt_place *place, uint32_t at) {
    mt_edits *edits = &place->next.edits;
    if (!edits->items) /* most mutants have one edit */
        *edits = (mt_edits){MT_NEW(place->arena, mt_edit, 1), 0, 1};
    MT_PUSH(place->arena, *edits, (mt_edit){.unit = place->scope->unit, .method = place->scope->method, .at = at});
}

void mt_write(mt_place *place, mt_instruction instruction) {
    if (!place->next.edits.count)
        mt_also_edit(place, place->at);
    MT_PUSH(place->arena, place->next.edits.items[place->next.edits.count - 1].code, instruction);
}

void mt_write_op(mt_place *place, int op) {
    mt_write(place, (mt_instruction){.op = op});
}

void mt_propose(mt_place *place, mt_change change) {
    if (!place->next.edits.count)
        mt_write_op(place, OP_NOP);
    const mt_operator *proposer = place->next.proposer;
    mt_mutant *mutant = &place->next.mutant;
    *mutant = (mt_mutant){.operator_name = proposer->name,
                          .pit_mutator = change.pit_mutator ? change.pit_mutator : proposer->pit_mutator,
                          .description = change.description,
                          .site = place->site,
                          .logic = !change.is_not_logic};
    mutant->site.original = mt_to_utf8(place->arena, place->site.original);
    mutant->site.replacement = change.replacement ? change.replacement : "";
    MT_PUSH(place->scope->arena, *place->candidates, place->next);
    place->next.edits = (mt_edits){0};
}

void mt_write_pops(mt_place *place, uint32_t count) {
    for (const mt_stack *node = place->step->before.stack; node && count > 0; node = node->below, count--)
        mt_write_op(place, mt_is_wide(node->type) ? OP_POP2 : OP_POP);
}

void mt_write_zero(mt_place *place, const char *descriptor) {
    static const uint8_t zeroes[] = {[MT_TYPE_INT] = OP_ICONST,
                                     [MT_TYPE_FLOAT] = OP_FCONST_0,
                                     [MT_TYPE_DOUBLE] = OP_DCONST_0,
                                     [MT_TYPE_LONG] = OP_LCONST_0,
                                     [MT_TYPE_OBJECT] = OP_ACONST_NULL};
    if (*descriptor != 'V')
        mt_write_op(place, zeroes[mt_type_of(place->scope->arena, descriptor).tag]);
}

void mt_write_constant(mt_place *place, int op, mt_constant constant) {
    mt_constant *kept = MT_NEW(place->arena, mt_constant, 1);
    *kept = constant;
    kept->index = 0;
    mt_write(place, (mt_instruction){.op = op, .constant = kept});
}

void mt_write_string(mt_place *place, const char *text) {
    mt_write_constant(place, OP_LDC, (mt_constant){.tag = MT_CONST_STRING, .name = text});
}

void mt_write_call(mt_place *place, int op, bool is_interface, const char *owner, const char *name,
                   const char *descriptor) {
    mt_write_constant(place, op,
                      (mt_constant){.tag = is_interface ? MT_CONST_INTERFACE_METHOD : MT_CONST_METHOD,
                                    .owner = owner,
                                    .name = name,
                                    .descriptor = descriptor});
}

void mt_write_not(mt_place *place) {
    mt_write(place, (mt_instruction){.op = OP_ICONST, .value = 1});
    mt_write_op(place, OP_IXOR);
}

void mt_write_drop_second(mt_place *place) {
    const mt_stack *top = place->step->before.stack;
    bool top_is_wide = mt_is_wide(top->type), second_is_wide = mt_is_wide(top->below->type);
    mt_write_op(place, (top_is_wide ? OP_DUP2_X1 : OP_DUP_X1) + second_is_wide);
    mt_write_pops(place, 2);
}

void mt_propose_string(mt_place *place, const char *text, const char *description) {
    mt_write_string(place, text);
    mt_propose(place, (mt_change){.replacement = mt_to_utf8(place->arena, mt_format(place->scope->arena, "\"%s", text)),
                                  .description = description,
                                  .is_not_logic = true});
}
