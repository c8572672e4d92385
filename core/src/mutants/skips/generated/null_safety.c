/* The null tests of `?.` and `?:`. They keep the value that they test, on the stack or in a local of the compiler's;
 * a test that is written out loads it again. */
#include "mutants/skips/skip.h"

/* `when (x) { null -> ... }` keeps its subject in such a local too, but tests it on the branch's line. */
static bool tests_temporary(const mt_inquiry *in, uint32_t at) {
    mt_cursor next = {in, at - 2};
    uint32_t slot = MT_NOWHERE;
    return at >= 2 && mt_take_local(&next, OP_ASTORE, &slot) && mt_take_local(&next, OP_ALOAD, &slot) &&
           in->scope->code->variables.count && mt_is_unnamed(in, at - 1) && in->code[at - 2].line == in->code[at].line;
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    skipped[at] |=
        in->is_kotlin && mt_is_null_test(in->code[at].op) && (mt_op(in, at - 1) == OP_DUP || tests_temporary(in, at));
}

const mt_skip_rule mt_skip_null_safety = {MT_SKIP_GENERATED, "null-safety", "the null test of ?. or ?:", .mark = mark};
