#include "classfile/assemble.h"

mt_assembly mt_assembly_begin(mt_arena *arena, mt_rewrite *rewrite, const mt_member *method, const mt_flow *flow) {
    rewrite->refused_constant = false;
    return (mt_assembly){.arena = arena,
                         .rewrite = rewrite,
                         .method = method,
                         .flow = flow,
                         .next.instruction.line = method->code->instructions[0].line};
}

uint32_t mt_new_label(mt_assembly *assembly) {
    MT_PUSH(assembly->arena, assembly->labels, 0);
    return assembly->labels.count - 1 - assembly->next.body;
}

void mt_expect(mt_assembly *assembly, const mt_state *state) {
    assembly->next.state = state;
}

void mt_place_label(mt_assembly *assembly, uint32_t label, const mt_state *state) {
    assembly->labels.items[assembly->next.body + label] = assembly->items.count;
    mt_expect(assembly, state);
}

uint32_t mt_original_label(const mt_assembly *assembly, uint32_t body, uint32_t at) {
    return body + assembly->method->code->count + 1 + at;
}

uint32_t mt_label_offset(const mt_assembly *assembly, uint32_t label) {
    return assembly->items.items[assembly->labels.items[label]].offset;
}

static void add_handler(mt_assembly *assembly, mt_handler handler) {
    uint32_t body = assembly->next.body;
    MT_PUSH(assembly->arena, assembly->handlers,
            (mt_handler){body + handler.start, body + handler.end, body + handler.target, handler.caught});
}

void mt_catch_all(mt_assembly *assembly, uint32_t start, uint32_t end, uint32_t target) {
    add_handler(assembly, (mt_handler){start, end, target, nullptr});
}

void mt_begin_body(mt_assembly *assembly) {
    const mt_code *code = assembly->method->code;
    assembly->next.body = assembly->labels.count;
    MT_PUSH(assembly->arena, assembly->bodies, assembly->next.body);
    while (assembly->labels.count < mt_original_label(assembly, assembly->next.body, code->count))
        mt_new_label(assembly);
    MT_EACH (handler, code->handlers)
        add_handler(assembly, *handler);
}

const mt_state *mt_state_before(const mt_assembly *assembly, uint32_t at) {
    const mt_code *code = assembly->method->code;
    if (at >= code->count)
        return nullptr;
    return assembly->flow && assembly->flow->steps[at].is_reached ? &assembly->flow->steps[at].before
                                                                  : code->frames[at];
}

void mt_mark(mt_assembly *assembly, uint32_t at) {
    const mt_code *code = assembly->method->code;
    mt_place_label(assembly, at, mt_state_before(assembly, at));
    if (at < code->count) {
        assembly->next.has_frame = code->frames[at] != nullptr;
        assembly->next.instruction.line = code->instructions[at].line;
    }
}

void mt_emit(mt_assembly *assembly, mt_instruction instruction) {
    instruction.line = assembly->next.instruction.line;
    assembly->next.instruction = instruction;
    MT_PUSH(assembly->arena, assembly->items, assembly->next);
    assembly->next.state = nullptr;
    assembly->next.has_frame = false;
}

void mt_emit_original(mt_assembly *assembly, uint32_t at) {
    assembly->labels.items[mt_original_label(assembly, assembly->next.body, at)] = assembly->items.count;
    mt_emit(assembly, assembly->method->code->instructions[at]);
}

/* The items end in one that is never written, and whose offset is the size of the code. */
static mt_item *end_of(const mt_assembly *assembly) {
    return &assembly->items.items[assembly->items.count - 1];
}

static bool widen_far_jumps(mt_assembly *assembly) {
    bool widened = false;
    MT_EACH (item, assembly->items) {
        if (!mt_is_jump(item->instruction.op) || item->is_far)
            continue;
        int64_t distance = (int64_t)mt_label_offset(assembly, item->body + item->instruction.target) - item->offset;
        item->is_far = distance < INT16_MIN || distance > INT16_MAX;
        widened |= item->is_far;
    }
    return widened;
}

/* Encodes everything until the offsets are settled, then the jumps once more with their targets known. */
static bool lay_out(mt_assembly *assembly, mt_buffer *code) {
    do {
        code->size = 0;
        MT_EACH (item, assembly->items) {
            item->offset = code->size;
            mt_encode(code, assembly, item);
        }
        if (end_of(assembly)->offset > UINT16_MAX)
            return false;
    } while (widen_far_jumps(assembly));
    MT_EACH (item, assembly->items) {
        code->size = item->offset;
        if (mt_target_count(&item->instruction))
            mt_encode(code, assembly, item);
    }
    return true;
}

static bool place_frames(mt_assembly *assembly) {
    mt_item *items = assembly->items.items;
    for (mt_item *item = items; item < end_of(assembly); item++) {
        for (size_t i = 0; i < mt_target_count(&item->instruction); i++)
            items[assembly->labels.items[item->body + mt_target(&item->instruction, i)]].has_frame = true;
        item[1].has_frame |= item->is_far || !mt_falls_through(item->instruction.op);
    }
    MT_EACH (handler, assembly->handlers)
        items[assembly->labels.items[handler->target]].has_frame = true;
    end_of(assembly)->has_frame = false;
    MT_EACH (item, assembly->items)
        if (item->has_frame && !item->state)
            return false;
    return true;
}

static size_t write_line_number_table(mt_buffer *out, const mt_assembly *assembly) {
    size_t count = 0;
    uint16_t line = 0;
    for (const mt_item *item = assembly->items.items; item < end_of(assembly); item++) {
        if (item->instruction.line == line)
            continue;
        line = item->instruction.line;
        mt_put2(out, item->offset);
        mt_put2(out, line);
        count++;
    }
    return count;
}

static size_t write_variables(mt_buffer *out, const mt_assembly *assembly, mt_variables variables) {
    MT_EACH (body, assembly->bodies)
        MT_EACH (variable, variables) {
            uint32_t start = mt_label_offset(assembly, *body + variable->start);
            mt_put2(out, start);
            mt_put2(out, mt_label_offset(assembly, *body + variable->end) - start);
            mt_put2(out, variable->name->index);
            mt_put2(out, variable->descriptor->index);
            mt_put2(out, variable->slot);
        }
    return assembly->bodies.count * variables.count;
}

static size_t write_local_variable_table(mt_buffer *out, const mt_assembly *assembly) {
    return write_variables(out, assembly, assembly->method->code->variables);
}

static size_t write_local_variable_type_table(mt_buffer *out, const mt_assembly *assembly) {
    return write_variables(out, assembly, assembly->method->code->generic_variables);
}

/* Other attributes of the old code, such as type annotations, name its offsets, and nothing at run time reads them. */
static bool write_tables(mt_buffer *out, const mt_assembly *assembly) {
    static const struct {
        const char *name;
        size_t (*write)(mt_buffer *, const mt_assembly *);
    } tables[] = {
        {"LineNumberTable", write_line_number_table},
        {"LocalVariableTable", write_local_variable_table},
        {"LocalVariableTypeTable", write_local_variable_type_table},
        {"StackMapTable", mt_write_stack_map_table},
    };
    size_t count_at = out->size, written = 0;
    mt_put2(out, 0);
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        size_t start = out->size;
        mt_extend(out, 8);
        size_t entries = tables[i].write(out, assembly);
        if (entries > UINT16_MAX)
            return false;
        if (entries == 0) {
            out->size = start;
            continue;
        }
        mt_set_number(out->data + start, mt_intern_text(assembly->rewrite, MT_CONST_UTF8, tables[i].name), 2);
        mt_set_number(out->data + start + 2, out->size - start - 6, 4);
        mt_set_number(out->data + start + 6, entries, 2);
        written++;
    }
    mt_set_number(out->data + count_at, written, 2);
    return true;
}

static uint32_t locals_needed(const mt_assembly *assembly) {
    uint32_t old = assembly->method->code->max_locals, needed = old;
    MT_EACH (item, assembly->items)
        if (mt_is_store(item->instruction.op) && item->instruction.local >= old &&
            item->instruction.local + 2u > needed)
            needed = item->instruction.local + 2u;
    return needed;
}

bool mt_assembly_end(mt_assembly *assembly) {
    const mt_code *old = assembly->method->code;
    mt_rewrite *rewrite = assembly->rewrite;
    mt_buffer code = {.arena = assembly->arena}, out = {.arena = rewrite->arena};
    uint32_t max_stack = old->max_stack + assembly->extra_stack, max_locals = locals_needed(assembly);
    mt_emit(assembly, (mt_instruction){.op = OP_NOP});
    if (max_stack > UINT16_MAX || max_locals > UINT16_MAX || assembly->handlers.count > UINT16_MAX ||
        !lay_out(assembly, &code) || (old->is_framed && !place_frames(assembly)))
        return false;

    mt_put_bytes(&out, old->attribute.data, 6);
    mt_put2(&out, max_stack);
    mt_put2(&out, max_locals);
    mt_put4(&out, code.size);
    mt_put_bytes(&out, code.data, code.size);
    mt_put2(&out, assembly->handlers.count);
    MT_EACH (handler, assembly->handlers) {
        mt_put2(&out, mt_label_offset(assembly, handler->start));
        mt_put2(&out, mt_label_offset(assembly, handler->end));
        mt_put2(&out, mt_label_offset(assembly, handler->target));
        mt_put2(&out, handler->caught ? handler->caught->index : 0);
    }
    if (!write_tables(&out, assembly) || rewrite->refused_constant)
        return false;
    mt_set_number(out.data + 2, out.size - 6, 4);
    rewrite->codes[assembly->method - rewrite->cls->methods.items] = (mt_bytes){out.data, out.size};
    return true;
}
