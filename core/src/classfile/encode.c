/* One instruction as bytes, in its shortest spelling. */
#include "classfile/assemble.h"

static bool fits_byte(int32_t value) {
    return value >= INT8_MIN && value <= INT8_MAX;
}

static void encode_ldc(mt_buffer *out, mt_rewrite *rewrite, const mt_constant *constant) {
    uint16_t index = mt_intern(rewrite, constant);
    bool is_wide = constant->tag == MT_CONST_LONG || constant->tag == MT_CONST_DOUBLE ||
                   (constant->tag == MT_CONST_DYNAMIC && mt_slots(constant->descriptor) == 2);
    bool is_short = !is_wide && index <= UINT8_MAX;
    mt_put1(out, is_wide ? RAW_LDC2_W : is_short ? RAW_LDC : OP_LDC);
    if (is_short)
        mt_put1(out, index);
    else
        mt_put2(out, index);
}

static void encode_int(mt_buffer *out, mt_rewrite *rewrite, int32_t value) {
    if (value >= -1 && value <= 5) {
        mt_put1(out, RAW_ICONST_0 + value);
    } else if (fits_byte(value)) {
        mt_put1(out, RAW_BIPUSH);
        mt_put1(out, value);
    } else if (value >= INT16_MIN && value <= INT16_MAX) {
        mt_put1(out, OP_ICONST);
        mt_put2(out, value);
    } else {
        encode_ldc(out, rewrite, &(mt_constant){.tag = MT_CONST_INTEGER, .number = value});
    }
}

static void encode_local(mt_buffer *out, const mt_instruction *instruction) {
    int op = instruction->op;
    if (instruction->local < 4 && (mt_is_load(op) || mt_is_store(op))) {
        int first = mt_is_load(op) ? RAW_ILOAD_0 + 4 * (op - OP_ILOAD) : RAW_ISTORE_0 + 4 * (op - OP_ISTORE);
        mt_put1(out, first + instruction->local);
        return;
    }
    size_t size = instruction->local > UINT8_MAX || !fits_byte(instruction->value) ? 2 : 1;
    if (size == 2)
        mt_put1(out, RAW_WIDE);
    mt_put1(out, op);
    mt_set_number(mt_extend(out, size), instruction->local, size);
    if (op == OP_IINC)
        mt_set_number(mt_extend(out, size), instruction->value, size);
}

static void encode_jump(mt_buffer *out, const mt_item *item, uint32_t target) {
    enum { PAST_THE_FAR_JUMP = 8 };
    int op = item->instruction.op;
    if (!item->is_far) {
        mt_put1(out, op);
        mt_put2(out, target - item->offset);
        return;
    }
    if (mt_is_condition(op)) {
        mt_put1(out, mt_opposite(op));
        mt_put2(out, PAST_THE_FAR_JUMP);
    }
    uint32_t distance = target - (uint32_t)out->size;
    mt_put1(out, op == OP_JSR ? RAW_JSR_W : RAW_GOTO_W);
    mt_put4(out, distance);
}

static void encode_switch(mt_buffer *out, const mt_assembly *assembly, const mt_item *item) {
    const mt_instruction *instruction = &item->instruction;
    const mt_cases *cases = instruction->cases;
    mt_put1(out, instruction->op);
    while (out->size % 4)
        mt_put1(out, 0);
    mt_put4(out, mt_label_offset(assembly, item->body + instruction->target) - item->offset);
    if (instruction->op == OP_TABLESWITCH) {
        mt_put4(out, cases->items[0].key);
        mt_put4(out, cases->items[cases->count - 1].key);
    } else {
        mt_put4(out, cases->count);
    }
    MT_EACH (arm, *cases) {
        if (instruction->op == OP_LOOKUPSWITCH)
            mt_put4(out, arm->key);
        mt_put4(out, mt_label_offset(assembly, item->body + arm->target) - item->offset);
    }
}

static void encode_reference(mt_buffer *out, mt_rewrite *rewrite, const mt_instruction *instruction) {
    mt_put1(out, instruction->op);
    mt_put2(out, mt_intern(rewrite, instruction->constant));
    if (instruction->op == OP_MULTIANEWARRAY) {
        mt_put1(out, instruction->value);
    } else if (instruction->op == OP_INVOKEDYNAMIC) {
        mt_put2(out, 0);
    } else if (instruction->op == OP_INVOKEINTERFACE) {
        int slots = 1;
        for (const char *type = instruction->constant->descriptor + 1; *type != ')'; type = mt_after_type(type))
            slots += mt_slots(type);
        mt_put1(out, slots);
        mt_put1(out, 0);
    }
}

void mt_encode(mt_buffer *out, const mt_assembly *assembly, const mt_item *item) {
    const mt_instruction *instruction = &item->instruction;
    switch (mt_opcodes[instruction->op].operand) {
    case MT_OPERAND_NUMBER:
        encode_int(out, assembly->rewrite, instruction->value);
        break;
    case MT_OPERAND_CONSTANT:
        encode_ldc(out, assembly->rewrite, instruction->constant);
        break;
    case MT_OPERAND_LOCAL:
    case MT_OPERAND_STEP:
        encode_local(out, instruction);
        break;
    case MT_OPERAND_JUMP:
        encode_jump(out, item, mt_label_offset(assembly, item->body + instruction->target));
        break;
    case MT_OPERAND_SWITCH:
        encode_switch(out, assembly, item);
        break;
    case MT_OPERAND_FIELD:
    case MT_OPERAND_CALL:
    case MT_OPERAND_CLASS:
        encode_reference(out, assembly->rewrite, instruction);
        break;
    default:
        mt_put1(out, instruction->op);
        if (instruction->op == OP_NEWARRAY)
            mt_put1(out, instruction->value);
    }
}
