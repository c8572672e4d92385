/* The Code attribute (JVMS 4.7.3): instructions, handlers, lines and variables. */
#include "classfile/parser.h"

enum { ATTRIBUTE_HEADER = 6, FIRST_ELEMENT_TYPE = 4, LAST_ELEMENT_TYPE = 11 };

uint32_t mt_instruction_at(mt_parser *parser, const mt_reader *in, const mt_offsets *offsets, int64_t offset) {
    if (offset >= 0 && offset < offsets->size && offsets->index_plus_one[offset])
        return offsets->index_plus_one[offset] - 1;
    mt_damaged(parser, in, "an offset is not the start of an instruction");
    return 0;
}

static void read_switch(mt_parser *parser, mt_reader *in, mt_instruction *instruction, uint32_t offset) {
    mt_cases *cases = MT_NEW(parser->arena, mt_cases, 1);
    instruction->cases = cases;
    mt_read_bytes(in, 3 - offset % 4);
    instruction->target = offset + mt_u4(in);
    bool is_table = instruction->op == OP_TABLESWITCH;
    int64_t low = is_table ? (int32_t)mt_u4(in) : 0, count = (int32_t)mt_u4(in) - low + is_table;
    if (count < is_table)
        mt_damaged(parser, in, "a switch has a negative size");
    for (int64_t i = 0; i < count && mt_intact(parser, in); i++) {
        int32_t key = is_table ? (int32_t)(low + i) : (int32_t)mt_u4(in);
        MT_PUSH(parser->arena, *cases, (mt_case){key, offset + mt_u4(in)});
    }
}

/* Reads the spellings that opcodes.def has no row for. */
static bool read_other_spelling(mt_parser *parser, mt_reader *in, mt_instruction *instruction, uint32_t offset) {
    int op = instruction->op;
    if (op >= RAW_ICONST_0 - 1 && op <= RAW_ICONST_0 + 5) {
        *instruction = (mt_instruction){.op = OP_ICONST, .value = op - RAW_ICONST_0};
    } else if (op == RAW_BIPUSH) {
        *instruction = (mt_instruction){.op = OP_ICONST, .value = (mt_u1(in) ^ 0x80) - 0x80};
    } else if (op == RAW_LDC || op == RAW_LDC2_W) {
        instruction->op = OP_LDC;
        instruction->constant = mt_constant_at(parser, in, op == RAW_LDC ? mt_u1(in) : mt_u2(in), MT_LOADABLE);
    } else if (op >= RAW_ILOAD_0 && op < OP_IALOAD) {
        *instruction = (mt_instruction){.op = OP_ILOAD + (op - RAW_ILOAD_0) / 4, .local = (op - RAW_ILOAD_0) % 4};
    } else if (op >= RAW_ISTORE_0 && op < OP_IASTORE) {
        *instruction = (mt_instruction){.op = OP_ISTORE + (op - RAW_ISTORE_0) / 4, .local = (op - RAW_ISTORE_0) % 4};
    } else if (op == RAW_GOTO_W || op == RAW_JSR_W) {
        *instruction = (mt_instruction){.op = OP_GOTO + op - RAW_GOTO_W, .target = offset + mt_u4(in)};
    } else if (op == RAW_WIDE) {
        instruction->op = mt_u1(in);
        instruction->local = mt_u2(in);
        instruction->value = instruction->op == OP_IINC ? (int16_t)mt_u2(in) : 0;
        return instruction->op == OP_IINC || mt_opcodes[instruction->op].operand == MT_OPERAND_LOCAL;
    } else {
        return false;
    }
    return true;
}

/* Targets are left as byte offsets. */
static mt_instruction read_instruction(mt_parser *parser, mt_reader *in, uint32_t offset) {
    mt_instruction read = {.op = mt_u1(in)};
    switch (mt_opcodes[read.op].operand) {
    case MT_OPERAND_INVALID:
        if (!read_other_spelling(parser, in, &read, offset))
            mt_damaged(parser, in, "an instruction is of no known kind");
        break;
    case MT_OPERAND_BARE:
        break;
    case MT_OPERAND_NUMBER:
        read.value = (int16_t)mt_u2(in);
        break;
    case MT_OPERAND_CONSTANT:
        read.constant = mt_read_constant(parser, in, MT_LOADABLE);
        break;
    case MT_OPERAND_LOCAL:
    case MT_OPERAND_STEP:
        read.local = mt_u1(in);
        read.value = read.op == OP_IINC ? (mt_u1(in) ^ 0x80) - 0x80 : 0;
        break;
    case MT_OPERAND_JUMP:
        read.target = offset + (int16_t)mt_u2(in);
        break;
    case MT_OPERAND_SWITCH:
        read_switch(parser, in, &read, offset);
        break;
    case MT_OPERAND_FIELD:
        read.constant = mt_read_constant(parser, in, MT_TAG(FIELD));
        break;
    case MT_OPERAND_CALL:
        read.constant = mt_read_constant(
            parser, in, read.op == OP_INVOKEDYNAMIC ? MT_TAG(CALL_SITE) : MT_TAG(METHOD) | MT_TAG(INTERFACE_METHOD));
        mt_read_bytes(in, read.op >= OP_INVOKEINTERFACE ? 2 : 0);
        break;
    case MT_OPERAND_CLASS:
        read.constant = mt_read_constant(parser, in, MT_TAG(CLASS));
        read.value = read.op == OP_MULTIANEWARRAY ? mt_u1(in) : 0;
        break;
    case MT_OPERAND_ELEMENT:
        read.value = mt_u1(in);
        if (read.value < FIRST_ELEMENT_TYPE || read.value > LAST_ELEMENT_TYPE)
            mt_damaged(parser, in, "an array is of no known type");
        break;
    }
    return read;
}

static bool read_instructions(mt_parser *parser, mt_code *code, mt_offsets *offsets, mt_bytes bytes) {
    mt_reader in = mt_reader_of(bytes);
    mt_instruction *read = MT_NEW(parser->scratch, mt_instruction, bytes.size);
    while (in.at < in.end && !parser->failed) {
        uint32_t offset = in.at - bytes.data;
        read[code->count] = read_instruction(parser, &in, offset);
        if (read[code->count].local >= code->max_locals && read[code->count].local)
            mt_damaged(parser, &in, "an instruction uses a local that the method lacks");
        offsets->index_plus_one[offset] = ++code->count;
    }
    if (!mt_intact(parser, &in))
        return false;
    code->instructions = memcpy(MT_NEW(parser->arena, mt_instruction, code->count), read, code->count * sizeof *read);
    for (mt_instruction *each = code->instructions; each < code->instructions + code->count; each++) {
        if (mt_target_count(each))
            each->target = mt_instruction_at(parser, &in, offsets, each->target);
        if (mt_is_switch(each->op))
            MT_EACH (arm, *each->cases)
                arm->target = mt_instruction_at(parser, &in, offsets, arm->target);
    }
    return !parser->failed;
}

static void read_exception_table(mt_parser *parser, mt_reader *in, mt_code *code, const mt_offsets *offsets) {
    for (int left = mt_u2(in); left > 0 && mt_intact(parser, in); left--) {
        mt_handler handler = {.start = mt_instruction_at(parser, in, offsets, mt_u2(in))};
        uint32_t end = mt_u2(in);
        handler.end = end == code->size ? code->count : mt_instruction_at(parser, in, offsets, end);
        handler.target = mt_instruction_at(parser, in, offsets, mt_u2(in));
        handler.caught = mt_read_optional_constant(parser, in, MT_TAG(CLASS));
        if (handler.start >= handler.end)
            mt_damaged(parser, in, "an exception handler covers nothing");
        MT_PUSH(parser->arena, code->handlers, handler);
    }
}

/* The JVM lets debug tables point anywhere, so they are read as loosely: the first instruction from `offset` on. */
static uint32_t instruction_from(const mt_code *code, const mt_offsets *offsets, uint32_t offset) {
    while (offset < code->size && !offsets->index_plus_one[offset])
        offset++;
    return offset < code->size ? offsets->index_plus_one[offset] - 1u : code->count;
}

static void read_local_variable_table(mt_parser *parser, mt_reader *in, const mt_code *code, const mt_offsets *offsets,
                                      mt_variables *variables) {
    for (int left = mt_u2(in); left > 0 && mt_intact(parser, in); left--) {
        uint32_t start = mt_u2(in), end = start + mt_u2(in);
        mt_variable variable = {.start = instruction_from(code, offsets, start),
                                .end = instruction_from(code, offsets, end)};
        variable.name = mt_read_constant(parser, in, MT_TAG(UTF8));
        variable.descriptor = mt_read_constant(parser, in, MT_TAG(UTF8));
        variable.slot = mt_u2(in);
        if (variable.start < code->count)
            MT_PUSH(parser->arena, *variables, variable);
    }
}

/* As in HotSpot's stack traces, of several lines that start at one instruction it has the first, and those after it
 * have the last. */
static void read_debug_tables(mt_parser *parser, mt_code *code, const mt_offsets *offsets, mt_attributes attributes) {
    uint16_t *last_lines = MT_NEW(parser->scratch, uint16_t, code->count), line = 0;
    MT_EACH (attribute, attributes) {
        mt_reader in = mt_reader_of(attribute->bytes);
        if (mt_same(attribute->name, "LocalVariableTable"))
            read_local_variable_table(parser, &in, code, offsets, &code->variables);
        else if (mt_same(attribute->name, "LocalVariableTypeTable"))
            read_local_variable_table(parser, &in, code, offsets, &code->generic_variables);
        else if (mt_same(attribute->name, "LineNumberTable"))
            for (int left = mt_u2(&in); left > 0 && !in.ran_out; left--) {
                uint32_t at = instruction_from(code, offsets, mt_u2(&in)), number = mt_u2(&in);
                if (at < code->count && !last_lines[at])
                    code->instructions[at].line = number;
                if (at < code->count)
                    last_lines[at] = number;
            }
        mt_intact(parser, &in);
    }
    for (uint32_t at = 0; at < code->count; at++) {
        if (last_lines[at])
            line = last_lines[at];
        else
            code->instructions[at].line = line;
    }
}

bool mt_read_code(mt_parser *parser, mt_member *method, mt_bytes attribute) {
    mt_code *code = MT_NEW(parser->arena, mt_code, 1);
    mt_reader in = mt_reader_of(attribute);
    method->code = code;
    code->attribute = (mt_bytes){attribute.data - ATTRIBUTE_HEADER, attribute.size + ATTRIBUTE_HEADER};
    code->max_stack = mt_u2(&in);
    code->max_locals = mt_u2(&in);
    mt_bytes bytes = mt_read_bytes(&in, mt_u4(&in));
    if (bytes.size == 0 || bytes.size > UINT16_MAX)
        return mt_damaged(parser, &in, "a method's code is empty or over 65535 bytes");
    code->size = bytes.size;

    mt_offsets offsets = {MT_NEW(parser->scratch, uint16_t, code->size), code->size};
    if (!read_instructions(parser, code, &offsets, bytes))
        return false;
    read_exception_table(parser, &in, code, &offsets);
    mt_attributes attributes = mt_read_attributes(parser, &in);
    read_debug_tables(parser, code, &offsets, attributes);
    return mt_intact(parser, &in) &&
           mt_read_stack_map_table(parser, method, code, &offsets, mt_find_attribute(attributes, "StackMapTable"));
}
