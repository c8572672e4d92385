/* Kotlin's test that a lateinit property is set, wherever it is read:
 *
 *     dup; ifnonnull set; pop; ldc "name"; throwUninitializedPropertyAccessException; aconst_null
 *     dup; ifnull unset; areturn; unset: pop; ldc "name"; throwUninitialized...; aconst_null; areturn */
#include "mutants/skips/skip.h"

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    enum { FURTHEST_TEST = 5 };
    if (!in->is_kotlin ||
        !mt_calls(in, at, "kotlin/jvm/internal/Intrinsics", "throwUninitializedPropertyAccessException"))
        return;
    uint32_t test = at;
    while (test > 0 && at - test < FURTHEST_TEST && !mt_is_null_test(in->code[test].op))
        test--;
    if (!mt_is_null_test(in->code[test].op))
        return;
    mt_mark_range(in, skipped, test - (mt_op(in, test - 1) == OP_DUP), test);
    mt_cursor next = {in, at + 1};
    if (mt_take(&next, OP_ACONST_NULL) && !in->steps[next.at].is_target)
        mt_take(&next, OP_ARETURN);
    mt_mark_range(in, skipped, at - 1 - (mt_op(in, at - 2) == OP_POP), next.at - 1);
}

const mt_skip_rule mt_skip_lateinit = {MT_SKIP_GENERATED, "lateinit", "Kotlin's check that the property is set",
                                       .mark = mark};
