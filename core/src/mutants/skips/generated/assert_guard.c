/* The test of whether assertions are on. Kotlin's assert() has computed its condition by then, and all that follows the
 * test is the library's. */
#include "mutants/skips/skip.h"

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    if (in->code[at].op != OP_GETSTATIC || !mt_is_condition(in->code[at + 1].op))
        return;
    const mt_constant *field = in->code[at].constant;
    if (mt_same(field->name, "$assertionsDisabled"))
        mt_mark_range(in, skipped, at, at + 1);
    else if (mt_same(field->owner, "kotlin/_Assertions"))
        mt_mark_range(in, skipped, at, mt_next_throw(in, at));
}

const mt_skip_rule mt_skip_assert_guard = {MT_SKIP_GENERATED, "assert-guard", "the test of whether assertions are on",
                                           .mark = mark};
