/* Calls into Kotlin's runtime that stand for no call in the source: checks of parameters, `!!`, `as` and `==`. */
#include "mutants/skips/skip.h"

static const char RUNTIME[] = "kotlin/jvm/internal/Intrinsics kotlin/jvm/internal/TypeIntrinsics "
                              "kotlin/jvm/internal/InlineMarker kotlin/jvm/internal/SpreadBuilder "
                              "kotlin/jvm/internal/Reflection";

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    if (!in->is_kotlin)
        return;
    const char *text = mt_pushed_string(&in->code[at]);
    if (text && mt_begins(text, "null cannot be cast to non-null type "))
        mt_mark_null_check(in, skipped, at);
    if (!mt_calls(in, at, RUNTIME, nullptr))
        return;
    skipped[at] = true;
    if (in->steps[at].result || mt_ends(in->code[at].constant->owner, "SpreadBuilder"))
        return;
    for (uint32_t i = 0; i < in->steps[at].operand_count; i++) {
        uint32_t pusher = mt_pusher(in, at, i);
        if (mt_taker(in, pusher) == at && !in->steps[pusher].operand_count && !mt_is_call(in->code[pusher].op))
            skipped[pusher] = true;
    }
}

const mt_skip_rule mt_skip_intrinsic = {MT_SKIP_GENERATED, "intrinsic", "a call that Kotlin adds", .mark = mark};
