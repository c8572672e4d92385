/* The state machine of a Kotlin suspend function: it switches on a label, saves its locals before each call that may
 * suspend, returns if the call did, and restores them when it is resumed. */
#include "mutants/skips/analysis/locals.h"
#include "mutants/skips/skip.h"

#include <stdlib.h>

static const char MACHINES[] = "kotlin/coroutines/jvm/internal/";

static bool covers(mt_inquiry *in) {
    const char *base = in->scope->cls->super_name;
    return base && mt_begins(base, MACHINES) &&
           (mt_ends(base, "ContinuationImpl") || mt_among(in->scope->method->name, "create invoke"));
}

static bool is_saved_state(const mt_inquiry *in, uint32_t at) {
    const mt_constant *field = in->code[at].constant;
    const mt_class *owner = mt_find_class(in->scope->classes, field->owner);
    return owner && owner->super_name && mt_begins(owner->super_name, MACHINES) &&
           (mt_same(field->name, "label") || (field->name[0] && field->name[1] == '$'));
}

/* Kotlin keeps the marker in a local, which it fills just before the switch. */
static bool is_suspension_marker(mt_inquiry *in, uint32_t at) {
    return mt_calls(in, mt_trace_back(in, at), "kotlin/coroutines/intrinsics/IntrinsicsKt", "getCOROUTINE_SUSPENDED");
}

static void mark_dispatch(const mt_inquiry *in, uint32_t at, bool *skipped) {
    mt_mark_range(in, skipped, 0, at);
    mt_mark_range(in, skipped, in->code[at].target, mt_next_throw(in, in->code[at].target));
    MT_EACH (each, *in->code[at].cases) {
        uint32_t end = each->target;
        while (end < in->count && !mt_is_call(in->code[end].op))
            end++;
        if (mt_calls(in, end, "kotlin/ResultKt", "throwOnFailure"))
            mt_mark_range(in, skipped, each->target, end);
    }
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    int op = in->code[at].op;
    uint32_t first = mt_pusher(in, at, 0);
    if (!in->is_kotlin)
        return;
    if (mt_is_switch(op) && mt_op(in, first) == OP_GETFIELD && is_saved_state(in, first)) {
        mark_dispatch(in, at, skipped);
    } else if (op == OP_PUTFIELD && is_saved_state(in, at)) {
        mt_mark_range(in, skipped, in->steps[at].start, at);
    } else if (op == OP_IF_ACMPNE && is_suspension_marker(in, mt_pusher(in, at, 1))) {
        mt_cursor next = {in, at + 1};
        mt_take(&next, OP_ALOAD);
        if (!mt_take(&next, OP_ARETURN))
            mt_take_call(&next, "kotlin/coroutines/jvm/internal/DebugProbesKt", nullptr);
        mt_mark_range(in, skipped, at, next.at - 1);
    } else if (op == OP_ARETURN && mt_same(mt_field_read(in, first), "INSTANCE")) {
        /* What a function without a result returns where the JVM wants an object. */
        skipped[at] |= mt_same(in->code[first].constant->owner, "kotlin/Unit");
    }
}

/* The last argument of a suspend call is not in the source. */
static bool matches(mt_inquiry *in, const mt_candidate *candidate) {
    if (!in->is_kotlin || !mt_is_made_by(candidate, "null-argument"))
        return false;
    uint32_t operand =
        (in->code[candidate->at].op != OP_INVOKESTATIC) + strtoul(candidate->mutant.site.replacement, nullptr, 10);
    return mt_same(mt_operand_type(in, candidate->at, operand), "Lkotlin/coroutines/Continuation;)Ljava/lang/Object;");
}

const mt_skip_rule mt_skip_coroutine = {MT_SKIP_GENERATED, "coroutine",  "part of a suspend function's state machine",
                                        .covers = covers,  .mark = mark, .matches = matches};
