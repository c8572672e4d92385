/* Each instruction has a set of *ends*: a bit for each rule whose sinks it feeds, and one for all else. Sets start at
 * sinks and effects, and spread backwards to whatever those depend on. */
#include "mutants/skips/analysis/feeds.h"

#include "mutants/skips/analysis/callers.h"
#include "mutants/skips/analysis/control.h"
#include "mutants/skips/analysis/effects.h"
#include "mutants/skips/analysis/locals.h"
#include "mutants/skips/analysis/logging.h"
#include "mutants/skips/skip.h"

#include <stdlib.h>

typedef uint64_t ends;
static const ends MATTERS = 1ULL << MT_SKIP_RULE_COUNT;
static_assert(MT_SKIP_RULE_COUNT < 64, "a bit for each rule, and one more");

typedef struct {
    ends ends, web_ends;
    ends sink;          /* the rules whose sink this call is */
    ends *taken;        /* per operand, the rules that take it; nullptr if none takes any */
    uint32_t object;    /* where the method made the object that this pushes, or MT_NOWHERE */
    mt_indexes changes; /* of the object that this makes */
    bool is_change, is_guard, is_impure_lambda;
} node;

struct mt_feeds {
    mt_inquiry *in;
    node *nodes;
    const mt_indexes *controllers;
    mt_indexes waiting;
};
typedef struct mt_feeds feeds;

static const feeds *feeds_of(mt_inquiry *in);

static void add_ends(feeds *self, uint32_t at, ends more) {
    if (more & ~self->nodes[at].ends) {
        self->nodes[at].ends |= more;
        MT_PUSH(self->in->arena, self->waiting, at);
    }
}

static void add_to_value(feeds *self, const mt_value *value, ends more) {
    if (value->producer != MT_NOWHERE)
        add_ends(self, value->producer, more);
    MT_EACH (source, value->sources)
        add_to_value(self, *source, more);
}

static bool find_sinks_of_call(feeds *self, uint32_t at) {
    mt_inquiry *in = self->in;
    node *call = &self->nodes[at];
    for (size_t index = 0; index < MT_SKIP_RULE_COUNT; index++) {
        const mt_skip_rule *rule = mt_skip_rules[index];
        if (rule->is_sink && rule->is_sink(in, at))
            call->sink |= 1ULL << index;
        for (uint32_t i = 0; rule->takes && i < in->steps[at].operand_count; i++) {
            if (!rule->takes(in, at, i))
                continue;
            call->taken = call->taken ? call->taken : MT_NEW(in->arena, ends, in->steps[at].operand_count);
            call->taken[i] |= 1ULL << index;
            add_to_value(self, in->steps[at].operands[i], call->taken[i]);
        }
    }
    add_ends(self, at, call->sink);
    return call->sink || call->taken;
}

static uint32_t object_in(const feeds *self, uint32_t at, uint32_t operand) {
    uint32_t source = mt_trace_back(self->in, mt_pusher(self->in, at, operand));
    return source < at ? self->nodes[source].object : MT_NOWHERE;
}

/* Whoever uses an object depends on where it was made, and that is made to depend on each change to it. */
static void follow_objects(feeds *self) {
    mt_inquiry *in = self->in;
    for (uint32_t at = 0; at < in->count; at++) {
        const mt_instruction *each = &in->code[at];
        self->nodes[at].object = mt_makes_object(each) ? at : MT_NOWHERE;
        bool is_call = mt_is_call(each->op) && each->op != OP_INVOKESTATIC && mt_only_changes_receiver(each->constant);
        uint32_t object = is_call || (each->op >= OP_IASTORE && each->op <= OP_SASTORE) ? object_in(self, at, 0) : at;
        if (object >= at)
            continue;
        self->nodes[at].is_change = true;
        MT_PUSH(in->arena, self->nodes[object].changes, at);
        const char *returned = is_call ? mt_return_type(each->constant->descriptor) : "";
        if (mt_among(returned, "Ljava/lang/StringBuilder; Ljava/lang/StringBuffer; Ljava/util/StringJoiner;"))
            self->nodes[at].object = object;
    }
}

static bool asks_for_level(mt_inquiry *in, uint32_t jump) {
    for (uint32_t at = in->steps[jump].start; at < jump; at++) {
        uint32_t source = mt_trace_back(in, at);
        const char *owner = mt_calls(in, source, nullptr, nullptr) ? mt_library_owner(in, source) : nullptr;
        if (owner && mt_log_role_of(owner, in->code[source].constant) == MT_LOG_LEVEL_TEST)
            return true;
    }
    return false;
}

/* A guard is a condition that tests a log level, with all that is joined to it or decided under it. */
static void find_guards(feeds *self) {
    mt_inquiry *in = self->in;
    bool changed = false;
    for (uint32_t at = 0; at < in->count; at++) {
        const mt_condition *whole = in->scope->conditions[at];
        if (!whole || !asks_for_level(in, at))
            continue;
        while (whole->parent)
            whole = whole->parent;
        for (uint32_t part = whole->start; part <= whole->last; part++)
            changed = self->nodes[part].is_guard = true;
    }
    while (changed) {
        changed = false;
        for (uint32_t at = 0; at < in->count; at++)
            MT_EACH (controller, self->controllers[at])
                if (self->nodes[*controller].is_guard && !self->nodes[at].is_guard)
                    changed = self->nodes[at].is_guard = true;
    }
}

/* A result that is thrown away shows that the call is made for something else. */
static bool call_has_effect(feeds *self, uint32_t at) {
    mt_inquiry *in = self->in;
    if (self->nodes[at].sink)
        return false;
    for (uint32_t i = 0; i < in->steps[at].operand_count; i++) {
        uint32_t source = mt_trace_back(in, mt_pusher(in, at, i));
        if (source < at && self->nodes[source].is_impure_lambda)
            return true;
    }
    if (self->nodes[at].is_change)
        return false;
    int taker = mt_op(in, mt_taker(in, at));
    bool has_effect =
        taker == OP_POP || taker == OP_POP2 || !mt_is_query(in->scope->classes, in->scope->cls, &in->code[at]);
    self->nodes[at].is_impure_lambda = has_effect && in->code[at].op == OP_INVOKEDYNAMIC;
    return has_effect;
}

static ends own_ends(feeds *self, uint32_t at, ends of_result) {
    int op = self->in->code[at].op;
    if (mt_is_return(op))
        return op == OP_RETURN ? 0 : of_result;
    if (mt_opcodes[op].operand == MT_OPERAND_CALL)
        return call_has_effect(self, at) ? MATTERS : 0;
    bool writes_array = op >= OP_IASTORE && op <= OP_SASTORE && !self->nodes[at].is_change;
    return writes_array || op == OP_PUTFIELD || op == OP_PUTSTATIC || op == OP_ATHROW || op == OP_MONITORENTER ||
                   op == OP_MONITOREXIT
               ? MATTERS
               : 0;
}

static void spread_from(feeds *self, uint32_t at) {
    mt_inquiry *in = self->in;
    const node *from = &self->nodes[at];
    for (uint32_t i = 0; i < in->steps[at].operand_count; i++)
        if (!from->taken || !from->taken[i])
            add_to_value(self, in->steps[at].operands[i], from->ends);
    MT_EACH (change, from->changes)
        add_ends(self, *change, from->ends);
    const mt_web *web = mt_is_store(in->code[at].op) ? nullptr : mt_web_of(in, at);
    if (web && from->ends & ~self->nodes[web->id].web_ends) {
        self->nodes[web->id].web_ends |= from->ends;
        MT_EACH (store, web->stores)
            add_ends(self, *store, from->ends);
    }
    /* Whether to log is a decision of the program's own, unless a guard makes it. */
    MT_EACH (controller, self->controllers[at]) {
        bool decides = (from->sink || from->is_guard) && !self->nodes[*controller].is_guard;
        add_ends(self, *controller, decides ? MATTERS : from->ends);
    }
}

/* A private method that builds a text, such as an exception's. */
static ends ends_in_callers(mt_inquiry *in) {
    enum { MOST_CALLS = 16, DEEPEST = 1 };
    if (in->depth > DEEPEST || !mt_same(mt_return_type(in->scope->method->descriptor), "Ljava/lang/String;"))
        return 0;
    mt_call_list calls = mt_find_calls(in);
    ends found = calls.count > MOST_CALLS ? MATTERS : 0;
    for (size_t i = 0; i < calls.count && !(found & MATTERS); i++) {
        mt_inquiry *caller = mt_inquire_further(in, calls.items[i].unit, calls.items[i].method);
        ends there = caller ? feeds_of(caller)->nodes[calls.items[i].at].ends : 0;
        found |= there ? there : MATTERS;
    }
    return found;
}

static ends ends_of_result(mt_inquiry *in) {
    uint32_t at;
    mt_inquiry *creator = *mt_return_type(in->scope->method->descriptor) == 'V' ? nullptr : mt_creator_of(in, &at);
    ends found = creator ? feeds_of(creator)->nodes[at].ends : ends_in_callers(in);
    return found && !(found & MATTERS) ? found : MATTERS;
}

static const feeds *feeds_of(mt_inquiry *in) {
    if (in->feeds)
        return in->feeds;
    feeds *self = in->feeds = MT_NEW(in->arena, feeds, 1);
    *self = (feeds){.in = in, .nodes = MT_NEW(in->arena, node, in->count)};
    ends of_result = ends_of_result(in);
    bool has_sinks = of_result != MATTERS, has_subroutines = false;
    for (uint32_t at = 0; at < in->count; at++) {
        has_sinks |= in->steps[at].is_reached && mt_is_call(in->code[at].op) && find_sinks_of_call(self, at);
        has_subroutines |= in->code[at].op == OP_JSR;
    }
    if (!has_sinks)
        return self;
    self->controllers = mt_find_controllers(in);
    follow_objects(self);
    find_guards(self);
    for (uint32_t at = 0; at < in->count; at++)
        if (in->steps[at].is_reached)
            add_ends(self, at,
                     has_subroutines && mt_is_store(in->code[at].op) ? MATTERS : own_ends(self, at, of_result));
    while (self->waiting.count)
        spread_from(self, self->waiting.items[--self->waiting.count]);
    return self;
}

bool mt_only_feeds(mt_inquiry *in, uint32_t at, size_t rule) {
    ends found = feeds_of(in)->nodes[at].ends;
    return found >> rule & 1 && !(found & MATTERS);
}

bool mt_changes_taken_operands(mt_inquiry *in, const mt_candidate *candidate, size_t rule) {
    const ends *taken = feeds_of(in)->nodes[candidate->at].taken;
    if (!taken)
        return false;
    uint32_t count = in->steps[candidate->at].operand_count, first = in->code[candidate->at].op != OP_INVOKESTATIC;
    if (mt_is_made_by(candidate, "omit-argument drop-vararg"))
        return taken[count - 1] >> rule & 1;
    if (!mt_is_made_by(candidate, "null-argument swap-arguments"))
        return false;
    mt_strings arguments = mt_split(in->arena, candidate->mutant.site.replacement, ',');
    MT_EACH (argument, arguments)
        if (!(taken[first + strtoul(*argument, nullptr, 10)] >> rule & 1))
            return false;
    return true;
}
