#include "mutants/skips/analysis/locals.h"

struct mt_locals {
    uint32_t *parent; /* of each instruction, in a forest of sets */
    bool *is_read, *sees_entry;
    mt_web *webs;         /* per root of a set */
    bool has_subroutines; /* jsr and ret, whose paths are not followed */
};

/* One slot's walk backwards from its loads. */
typedef struct {
    mt_inquiry *in;
    mt_indexes *handlers; /* per instruction: the rows of the exception table that lead to it */
    uint32_t *seen_by;    /* per instruction: a load that sees the slot as it is just before */
    uint32_t *seen_in;    /* ...in this slot, plus 1 */
    mt_indexes waiting;
} walk;

static uint32_t root_of(struct mt_locals *locals, uint32_t at) {
    while (locals->parent[at] != at)
        at = locals->parent[at] = locals->parent[locals->parent[at]];
    return at;
}

static void unite(struct mt_locals *locals, uint32_t left, uint32_t right) {
    uint32_t root = root_of(locals, left);
    locals->parent[root_of(locals, right)] = root;
}

static bool reads(int op) {
    return mt_is_load(op) || op == OP_IINC;
}

static bool writes(int op) {
    return mt_is_store(op) || op == OP_IINC;
}

static void see_before(walk *self, uint32_t load, uint32_t at) {
    uint32_t slot = self->in->code[load].local;
    if (self->seen_in[at] == slot + 1) {
        unite(self->in->locals, load, self->seen_by[at]);
        return;
    }
    self->seen_in[at] = slot + 1;
    self->seen_by[at] = load;
    MT_PUSH(self->in->arena, self->waiting, at);
}

static void walk_back(walk *self, uint32_t load) {
    mt_inquiry *in = self->in;
    const mt_indexes *predecessors = mt_predecessors(in);
    see_before(self, load, load);
    while (self->waiting.count) {
        uint32_t at = self->waiting.items[--self->waiting.count];
        in->locals->sees_entry[load] |= at == 0;
        MT_EACH (before, predecessors[at]) {
            if (writes(in->code[*before].op) && in->code[*before].local == in->code[load].local) {
                in->locals->is_read[*before] = true;
                unite(in->locals, load, *before);
            } else {
                see_before(self, load, *before);
            }
        }
        MT_EACH (row, self->handlers[at]) {
            const mt_handler *handler = &in->scope->code->handlers.items[*row];
            for (uint32_t covered = handler->start; covered < handler->end; covered++)
                see_before(self, load, covered);
        }
    }
}

static void link_loads(mt_inquiry *in) {
    const mt_code *code = in->scope->code;
    walk self = {in, MT_NEW(in->arena, mt_indexes, in->count), MT_NEW(in->arena, uint32_t, in->count),
                 .seen_in = MT_NEW(in->arena, uint32_t, in->count)};
    MT_EACH (handler, code->handlers)
        MT_PUSH(in->arena, self.handlers[handler->target], handler - code->handlers.items);
    uint32_t slots = 0;
    for (uint32_t at = 0; at < in->count; at++)
        if (reads(in->code[at].op) && in->code[at].local >= slots)
            slots = in->code[at].local + 1;
    mt_indexes *loads = MT_NEW(in->arena, mt_indexes, slots);
    for (uint32_t at = 0; at < in->count; at++)
        if (in->steps[at].is_reached && reads(in->code[at].op))
            MT_PUSH(in->arena, loads[in->code[at].local], at);
    for (uint32_t slot = 0; slot < slots; slot++)
        MT_EACH (load, loads[slot])
            walk_back(&self, *load);
}

static struct mt_locals *locals_of(mt_inquiry *in) {
    if (in->locals)
        return in->locals;
    struct mt_locals *locals = in->locals = MT_NEW(in->arena, struct mt_locals, 1);
    locals->parent = MT_NEW(in->arena, uint32_t, in->count);
    locals->is_read = MT_NEW(in->arena, bool, in->count);
    locals->sees_entry = MT_NEW(in->arena, bool, in->count);
    locals->webs = MT_NEW(in->arena, mt_web, in->count);
    for (uint32_t at = 0; at < in->count; at++) {
        locals->parent[at] = at;
        locals->has_subroutines |= in->code[at].op == OP_JSR;
    }
    link_loads(in);
    for (uint32_t at = 0; at < in->count; at++) {
        mt_web *web = &locals->webs[root_of(locals, at)];
        web->id = root_of(locals, at);
        web->is_parameter |= locals->sees_entry[at];
        if (in->steps[at].is_reached && reads(in->code[at].op))
            MT_PUSH(in->arena, web->loads, at);
        if (in->steps[at].is_reached && writes(in->code[at].op))
            MT_PUSH(in->arena, web->stores, at);
    }
    return locals;
}

const mt_web *mt_web_of(mt_inquiry *in, uint32_t at) {
    if (!(reads(mt_op(in, at)) || writes(mt_op(in, at))) || !in->steps[at].is_reached)
        return nullptr;
    struct mt_locals *locals = locals_of(in);
    return &locals->webs[root_of(locals, at)];
}

bool mt_is_read(mt_inquiry *in, uint32_t at) {
    const struct mt_locals *locals = locals_of(in);
    return locals->has_subroutines || locals->is_read[at];
}

uint32_t mt_trace_back(mt_inquiry *in, uint32_t at) {
    enum { MOST_HOPS = 16 };
    for (int hops = 0; hops < MOST_HOPS; hops++) {
        const mt_web *web = mt_is_load(mt_op(in, at)) ? mt_web_of(in, at) : nullptr;
        if (web && !web->is_parameter && web->stores.count == 1)
            at = mt_pusher(in, web->stores.items[0], 0);
        else if (mt_op(in, at) == OP_CHECKCAST)
            at = mt_pusher(in, at, 0);
        else
            break;
    }
    return at;
}
