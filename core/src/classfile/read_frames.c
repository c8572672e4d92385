/* The StackMapTable attribute (JVMS 4.7.4). Each frame is given in full, whatever it shares with the one before. */
#include "classfile/frame_kinds.h"
#include "classfile/parser.h"

enum { MOST_FRAME_CELLS = 8 << 20, FIRST_FRAMED_VERSION = 50 };

static mt_type read_verification_type_info(mt_parser *parser, mt_reader *in, const mt_offsets *offsets) {
    mt_type type = {.tag = mt_u1(in)};
    if (type.tag == MT_TYPE_OBJECT)
        type.name = mt_read_constant(parser, in, MT_TAG(CLASS))->name;
    else if (type.tag == MT_TYPE_NEW)
        type.made_at = mt_instruction_at(parser, in, offsets, mt_u2(in));
    else if (type.tag > MT_TYPE_NEW)
        mt_damaged(parser, in, "a frame holds a type of no known kind");
    return type;
}

static void append_locals(mt_parser *parser, mt_reader *in, const mt_offsets *offsets, mt_state *state,
                          uint32_t count) {
    size_t cells = state->local_count + 2 * (size_t)count;
    if ((parser->frame_cells += cells) > MOST_FRAME_CELLS) {
        mt_damaged(parser, in, "its frames hold more than 8 million locals");
        return;
    }
    mt_type *locals = MT_NEW(parser->arena, mt_type, cells);
    state->locals = memcpy(locals, state->locals, state->local_count * sizeof *locals);
    for (; count > 0 && mt_intact(parser, in); count--) {
        locals[state->local_count] = read_verification_type_info(parser, in, offsets);
        state->local_count += 1 + mt_is_wide(locals[state->local_count]);
    }
}

static void chop_locals(mt_parser *parser, const mt_reader *in, mt_state *state, uint32_t count) {
    for (; count > 0 && state->local_count > 0; count--)
        state->local_count -= state->local_count > 1 && mt_is_wide(state->locals[state->local_count - 2]) ? 2 : 1;
    if (count > 0)
        mt_damaged(parser, in, "a frame drops more locals than there are");
}

/* Turns the frame before into this one, and returns its offset_delta. */
static uint32_t read_stack_map_frame(mt_parser *parser, mt_reader *in, const mt_offsets *offsets, mt_state *state) {
    uint32_t kind = mt_u1(in), delta = kind < FRAME_RESERVED ? kind % FRAME_ONE_ITEM : mt_u2(in), stack_count = 0;
    if (kind >= FRAME_RESERVED && kind < FRAME_ONE_ITEM_EXTENDED) {
        mt_damaged(parser, in, "a frame is of no known kind");
    } else if (kind <= FRAME_ONE_ITEM_EXTENDED) {
        stack_count = kind >= FRAME_ONE_ITEM;
    } else if (kind <= FRAME_SAME_EXTENDED) {
        chop_locals(parser, in, state, FRAME_SAME_EXTENDED - kind);
    } else if (kind < FRAME_FULL) {
        append_locals(parser, in, offsets, state, kind - FRAME_SAME_EXTENDED);
    } else {
        state->local_count = 0;
        append_locals(parser, in, offsets, state, mt_u2(in));
        stack_count = mt_u2(in);
    }
    for (state->stack = nullptr; stack_count > 0 && mt_intact(parser, in); stack_count--) {
        mt_stack *top = MT_NEW(parser->arena, mt_stack, 1);
        *top = (mt_stack){.type = read_verification_type_info(parser, in, offsets), .below = state->stack};
        state->stack = top;
    }
    return delta;
}

static mt_state entry_state(mt_parser *parser, const mt_member *method) {
    mt_type *locals = MT_NEW(parser->arena, mt_type, 1 + 2 * mt_parameter_count(method->descriptor));
    uint32_t count = 0;
    if (mt_same(method->name, "<init>") && parser->cls->super_name)
        locals[count++] = (mt_type){.tag = MT_TYPE_NEW_THIS};
    else if (!(method->access & MT_ACC_STATIC))
        locals[count++] = (mt_type){.tag = MT_TYPE_OBJECT, .name = parser->cls->name};
    for (const char *type = method->descriptor + 1; *type != ')'; type = mt_after_type(type)) {
        locals[count] = mt_type_of(parser->arena, type);
        count += mt_slots(type);
    }
    return (mt_state){.locals = locals, .local_count = count};
}

static bool has_every_frame(const mt_code *code) {
    for (uint32_t at = 0; at < code->count; at++) {
        const mt_instruction *instruction = &code->instructions[at];
        if (instruction->op == OP_JSR || (at && !mt_falls_through(instruction[-1].op) && !code->frames[at]))
            return false;
        for (size_t i = 0; i < mt_target_count(instruction); i++)
            if (!code->frames[mt_target(instruction, i)])
                return false;
    }
    MT_EACH (handler, code->handlers)
        if (!code->frames[handler->target])
            return false;
    return true;
}

bool mt_read_stack_map_table(mt_parser *parser, const mt_member *method, mt_code *code, const mt_offsets *offsets,
                             const mt_attribute *table) {
    code->entry = entry_state(parser, method);
    code->frames = MT_NEW(parser->arena, const mt_state *, code->count);
    if (parser->cls->version < FIRST_FRAMED_VERSION)
        return true;
    if (table) {
        mt_reader in = mt_reader_of(table->bytes);
        mt_state state = code->entry;
        int64_t offset = -1;
        for (int left = mt_u2(&in); left > 0 && mt_intact(parser, &in); left--) {
            offset += read_stack_map_frame(parser, &in, offsets, &state) + 1;
            mt_state *frame = MT_NEW(parser->arena, mt_state, 1);
            *frame = state;
            code->frames[mt_instruction_at(parser, &in, offsets, offset)] = frame;
        }
        mt_intact(parser, &in);
    }
    code->is_framed = has_every_frame(code);
    return !parser->failed;
}
