/* The StackMapTable of new code (JVMS 4.7.4). */
#include "classfile/assemble.h"
#include "classfile/frame_kinds.h"

static void write_type(mt_buffer *out, const mt_assembly *assembly, const mt_item *item, mt_type type) {
    mt_put1(out, type.tag);
    if (type.tag == MT_TYPE_OBJECT)
        mt_put2(out, mt_intern_text(assembly->rewrite, MT_CONST_CLASS, type.name));
    else if (type.tag == MT_TYPE_NEW)
        mt_put2(out, mt_label_offset(assembly, mt_original_label(assembly, item->body, type.made_at)));
}

static bool same_locals(const mt_state *left, const mt_state *right) {
    if (left->local_count != right->local_count)
        return false;
    /* An object under construction is named by an offset, which differs from body to body. */
    for (uint32_t slot = 0; slot < left->local_count; slot++)
        if (left->locals[slot].tag == MT_TYPE_NEW || !mt_same_type(left->locals[slot], right->locals[slot]))
            return false;
    return true;
}

static void write_full_frame(mt_buffer *out, const mt_assembly *assembly, const mt_item *item) {
    const mt_state *state = item->state;
    size_t count_at = out->size, count = 0, depth = 0;
    mt_put2(out, 0);
    for (uint32_t slot = 0; slot < state->local_count; slot += 1 + mt_is_wide(state->locals[slot]), count++)
        write_type(out, assembly, item, state->locals[slot]);
    mt_set_number(out->data + count_at, count, 2);

    for (const mt_stack *node = state->stack; node; node = node->below)
        depth++;
    mt_put2(out, depth);
    mt_type *from_top = depth ? MT_NEW(assembly->arena, mt_type, depth) : nullptr;
    count = 0;
    for (const mt_stack *node = state->stack; node && from_top; node = node->below)
        from_top[count++] = node->type;
    while (count-- > 0)
        write_type(out, assembly, item, from_top[count]);
}

size_t mt_write_stack_map_table(mt_buffer *out, const mt_assembly *assembly) {
    const mt_state *previous = &assembly->method->code->entry;
    uint32_t next_offset = 0;
    size_t count = 0;
    MT_EACH (item, assembly->items) {
        if (!item->has_frame || !assembly->method->code->is_framed)
            continue;
        const mt_stack *stack = item->state->stack;
        uint32_t delta = item->offset - next_offset;
        if (!same_locals(previous, item->state) || (stack && stack->below)) {
            mt_put1(out, FRAME_FULL);
            mt_put2(out, delta);
            write_full_frame(out, assembly, item);
        } else {
            if (delta < FRAME_ONE_ITEM) {
                mt_put1(out, delta + (stack ? FRAME_ONE_ITEM : 0));
            } else {
                mt_put1(out, stack ? FRAME_ONE_ITEM_EXTENDED : FRAME_SAME_EXTENDED);
                mt_put2(out, delta);
            }
            if (stack)
                write_type(out, assembly, item, stack->type);
        }
        previous = item->state;
        next_offset = item->offset + 1;
        count++;
    }
    return count;
}
