/* Whether an edit would change anything at this arrival. The old and the new code both run, so only code that has no
 * effect and cannot throw is compared. A wrong "no change" would be a wrong verdict: all else counts as a change. */
#include "mutants/weave/method.h"

static const mt_instruction *original_of(const mt_edit *edit) {
    return &edit->method->code->instructions[edit->at];
}

static void emit_op(mt_assembly *assembly, int op) {
    mt_emit(assembly, (mt_instruction){.op = op});
}

static bool is_pop(int op) {
    return op == OP_POP || op == OP_POP2;
}

static uint32_t next_after(const mt_instruction *jump, int outcome, uint32_t at) {
    bool is_taken = jump->op == OP_GOTO || (mt_is_condition(jump->op) && mt_jump_outcomes(jump->op) & outcome);
    return is_taken ? jump->target : at + 1;
}

/* The outcomes on which a condition's edit goes elsewhere. It is one jump on the same operands, or it pops them. */
static int diverging_outcomes(const mt_edit *edit) {
    const mt_instruction *old = original_of(edit), *last = &edit->code.items[edit->code.count - 1];
    for (const mt_instruction *each = edit->code.items; each < last; each++)
        if (!is_pop(each->op) || mt_is_condition(last->op))
            return MT_ANY_OUTCOME;
    if (!is_pop(last->op) && last->op != OP_GOTO && !mt_same(mt_opcodes[last->op].effect, mt_opcodes[old->op].effect))
        return MT_ANY_OUTCOME;
    int diverging = 0;
    for (int outcome = MT_LESS; outcome <= MT_GREATER; outcome *= 2)
        diverging |= next_after(old, outcome, edit->at) != next_after(last, outcome, edit->at) ? outcome : 0;
    return diverging;
}

static void compare_branches(mt_assembly *assembly, const mt_edit *edit, uint32_t change) {
    const char *effect = mt_opcodes[original_of(edit)->op].effect;
    emit_op(assembly, effect[1] == '>' ? OP_DUP : OP_DUP2);
    if (effect[1] == '>')
        emit_op(assembly, *effect == 'A' ? OP_ACONST_NULL : OP_ICONST);
    mt_emit_probe(assembly, diverging_outcomes(edit));
    mt_emit_probe(assembly, change);
    mt_emit_probe_call(assembly, "branch", *effect == 'A' ? "(Ljava/lang/Object;Ljava/lang/Object;II)V" : "(IIII)V");
}

static bool is_pure_call(const mt_constant *method) {
    if (mt_ends(method->descriptor, ")V"))
        return false;
    if (mt_among(method->owner, "java/lang/Math java/lang/StrictMath"))
        return mt_among(method->name, "min max");
    if (mt_among(method->owner, "java/lang/Integer java/lang/Long java/lang/Short java/lang/Byte java/lang/Character"))
        return mt_among(method->name, "min max valueOf") && method->descriptor[1] != 'L';
    if (mt_same(method->owner, "java/util/Collections"))
        return mt_among(method->name, "emptyList emptySet emptyMap");
    return mt_begins(method->owner, "java/util/Optional") && mt_same(method->name, "empty");
}

/* Division is made safe where it is emitted. */
static bool is_pure(const mt_instruction *instruction) {
    int op = instruction->op;
    return op <= OP_ICONST || (op >= OP_POP && op <= OP_DCMPG && op != OP_IINC) || mt_pushed_string(instruction) ||
           (op == OP_INVOKESTATIC && is_pure_call(instruction->constant));
}

static bool flips_boolean(const mt_edit *edit) {
    return edit->code.count > 1 && edit->code.items[0].op == OP_ICONST && edit->code.items[1].op == OP_IXOR;
}

static bool can_compare_values(const mt_edit *edit) {
    const mt_instruction *old = original_of(edit);
    bool returns = mt_is_return(old->op) && old->op != OP_RETURN;
    bool computes = is_pure(old) && (old->op == OP_INVOKESTATIC || (old->op >= OP_IADD && old->op <= OP_DCMPG));
    if (returns ? edit->code.items[edit->code.count - 1].op != old->op || flips_boolean(edit) : !computes)
        return false;
    for (size_t i = 0; i + returns < edit->code.count; i++)
        if (!is_pure(&edit->code.items[i]))
            return false;
    return true;
}

bool mt_can_compare(const mt_edit *edit) {
    int op = original_of(edit)->op;
    if (mt_is_condition(op))
        return diverging_outcomes(edit) != MT_ANY_OUTCOME;
    if (mt_is_store(op))
        return edit->code.count == 1 && is_pop(edit->code.items[0].op);
    return can_compare_values(edit);
}

static void emit_raw_bits(mt_assembly *assembly, mt_type type) {
    static const mt_constant of_float = {
        .tag = MT_CONST_METHOD, .owner = "java/lang/Float", .name = "floatToRawIntBits", .descriptor = "(F)I"};
    static const mt_constant of_double = {
        .tag = MT_CONST_METHOD, .owner = "java/lang/Double", .name = "doubleToRawLongBits", .descriptor = "(D)J"};
    if (type.tag == MT_TYPE_FLOAT || type.tag == MT_TYPE_DOUBLE)
        mt_emit(assembly, (mt_instruction){.op = OP_INVOKESTATIC,
                                           .constant = type.tag == MT_TYPE_FLOAT ? &of_float : &of_double});
}

static void emit_verdict(mt_assembly *assembly, mt_type type, uint32_t change) {
    mt_emit_probe(assembly, change);
    mt_emit_probe_call(assembly, "compare",
                       mt_is_wide(type)           ? "(JJI)V"
                       : type.tag >= MT_TYPE_NULL ? "(Ljava/lang/Object;Ljava/lang/Object;I)V"
                                                  : "(III)V");
}

/* A dropped assignment changes nothing if the local already holds the value. */
static void compare_with_local(mt_assembly *assembly, const mt_edit *edit, uint32_t change) {
    mt_type type = mt_state_before(assembly, edit->at)->stack->type;
    emit_op(assembly, mt_is_wide(type) ? OP_DUP2 : OP_DUP);
    emit_raw_bits(assembly, type);
    mt_emit(assembly, mt_local_instruction(OP_ILOAD, type, original_of(edit)->local));
    emit_raw_bits(assembly, type);
    emit_verdict(assembly, type, change);
}

static void emit_harmless(mt_assembly *assembly, const mt_instruction *instruction, uint32_t change) {
    int op = instruction->op;
    if (op == OP_IDIV || op == OP_IREM || op == OP_LDIV || op == OP_LREM) {
        mt_emit_probe(assembly, change);
        mt_emit_probe_call(assembly, "divisor", op == OP_IDIV || op == OP_IREM ? "(II)I" : "(JI)J");
    }
    if (!mt_is_return(op))
        mt_emit(assembly, *instruction);
}

/* The operands wait in spare locals, the top one first. */
static void emit_operands(mt_assembly *assembly, const mt_stack *top, uint32_t count, uint32_t slot) {
    if (count == 0)
        return;
    emit_operands(assembly, top->below, count - 1, slot + 2);
    mt_emit(assembly, mt_local_instruction(OP_ILOAD, top->type, slot));
}

static void compare_values(mt_assembly *assembly, const mt_edit *edit, uint32_t change) {
    const mt_instruction *old = original_of(edit);
    const mt_step *step = &assembly->flow->steps[edit->at];
    const mt_stack *top = step->before.stack, *node = top;
    uint32_t spare = edit->method->code->max_locals;
    mt_type result = mt_is_return(old->op) ? top->type : mt_state_before(assembly, edit->at + 1)->stack->type;
    for (uint32_t i = 0; i < step->operand_count; i++, node = node->below)
        mt_emit(assembly, mt_local_instruction(OP_ISTORE, node->type, spare + 2 * i));

    emit_operands(assembly, top, step->operand_count, spare);
    emit_harmless(assembly, old, change);
    emit_raw_bits(assembly, result);
    emit_operands(assembly, top, step->operand_count, spare);
    MT_EACH (instruction, edit->code)
        emit_harmless(assembly, instruction, change);
    emit_raw_bits(assembly, result);
    emit_verdict(assembly, result, change);
    emit_operands(assembly, top, step->operand_count, spare);
}

void mt_emit_compare(mt_assembly *assembly, const mt_edit *edit, uint32_t change) {
    int op = original_of(edit)->op;
    if (mt_is_condition(op))
        compare_branches(assembly, edit, change);
    else if (mt_is_store(op))
        compare_with_local(assembly, edit, change);
    else
        compare_values(assembly, edit, change);
}
