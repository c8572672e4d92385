/* Control dependence, from post-dominators. The method's exit is the node after its last instruction. */
#include "mutants/skips/analysis/control.h"

typedef struct {
    mt_inquiry *in;
    mt_indexes order; /* each node after those that the search reached from it, backwards */
    uint32_t *rank;   /* in that order, plus 1 */
    bool *is_seen, *exits;
    uint32_t *after; /* the nearest node that every path to the exit goes through */
} graph;

static size_t successor_count(const mt_inquiry *in, uint32_t at) {
    return mt_target_count(&in->code[at]) + mt_falls_through(in->code[at].op);
}

static uint32_t successor(const mt_inquiry *in, uint32_t at, size_t i) {
    return i < mt_target_count(&in->code[at]) ? mt_target(&in->code[at], i) : at + 1;
}

static void add_exit(graph *self, uint32_t last) {
    typedef struct {
        uint32_t at, next;
    } visit;
    mt_arena *arena = self->in->arena;
    const mt_indexes *predecessors = mt_predecessors(self->in);
    MT_LIST(visit) path = {0};
    self->exits[last] = self->is_seen[last] = true;
    MT_PUSH(arena, path, (visit){last, 0});
    while (path.count) {
        visit *top = &path.items[path.count - 1];
        if (top->next == predecessors[top->at].count) {
            MT_PUSH(arena, self->order, top->at);
            self->rank[top->at] = self->order.count;
            path.count--;
            continue;
        }
        uint32_t before = predecessors[top->at].items[top->next++];
        if (!self->is_seen[before]) {
            self->is_seen[before] = true;
            MT_PUSH(arena, path, (visit){before, 0});
        }
    }
}

static uint32_t meeting_point(const graph *self, uint32_t left, uint32_t right) {
    while (left != right && left != MT_NOWHERE) {
        if (self->rank[left] < self->rank[right])
            left = self->after[left];
        else
            right = self->after[right];
    }
    return right;
}

static bool improve(graph *self) {
    bool changed = false;
    for (size_t n = self->order.count; n-- > 0;) {
        uint32_t at = self->order.items[n], after = self->exits[at] ? self->in->count : MT_NOWHERE;
        for (size_t i = 0; i < successor_count(self->in, at); i++)
            if (self->after[successor(self->in, at, i)] != MT_NOWHERE)
                after = meeting_point(self, after, successor(self->in, at, i));
        changed |= after != self->after[at];
        self->after[at] = after;
    }
    return changed;
}

static const uint32_t *find_post_dominators(mt_inquiry *in) {
    graph self = {.in = in,
                  .rank = MT_NEW(in->arena, uint32_t, in->count + 1),
                  .is_seen = MT_NEW(in->arena, bool, in->count),
                  .exits = MT_NEW(in->arena, bool, in->count),
                  .after = memset(MT_NEW(in->arena, uint32_t, in->count), 0xFF, in->count * sizeof(uint32_t))};
    for (uint32_t at = 0; at < in->count; at++)
        if (in->steps[at].is_reached && !successor_count(in, at))
            add_exit(&self, at);
    /* An endless loop is taken to end at its last instruction. */
    for (uint32_t at = in->count; at-- > 0;)
        if (in->steps[at].is_reached && !self.is_seen[at])
            add_exit(&self, at);
    self.rank[in->count] = UINT32_MAX;
    while (improve(&self))
        continue;
    return self.after;
}

const mt_indexes *mt_find_controllers(mt_inquiry *in) {
    const uint32_t *after = find_post_dominators(in);
    mt_indexes *controllers = MT_NEW(in->arena, mt_indexes, in->count);
    for (uint32_t at = 0; at < in->count; at++) {
        size_t ways = in->steps[at].is_reached ? successor_count(in, at) : 0;
        for (size_t i = 0; ways > 1 && i < ways; i++)
            for (uint32_t on = successor(in, at, i); on != after[at] && on < in->count; on = after[on]) {
                if (controllers[on].count && controllers[on].items[controllers[on].count - 1] == at)
                    break;
                MT_PUSH(in->arena, controllers[on], at);
            }
    }
    return controllers;
}
