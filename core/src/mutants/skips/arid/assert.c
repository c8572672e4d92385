/* The condition and message of a Java `assert`, with their lambdas: all between the compiler's guard and its throw. */
#include "mutants/skips/skip.h"

/* The throw of the `assert` that starts here, or MT_NOWHERE. */
static uint32_t end_of_assert(const mt_inquiry *in, uint32_t at) {
    if (!mt_same(mt_field_read(in, at), "$assertionsDisabled") || mt_op(in, at + 1) != OP_IFNE)
        return MT_NOWHERE;
    uint32_t thrown = mt_next_throw(in, at);
    return mt_makes(in, mt_pusher(in, thrown, 0), "java/lang/AssertionError") ? thrown : MT_NOWHERE;
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    mt_mark_range(in, skipped, at, end_of_assert(in, at));
}

static bool covers(mt_inquiry *in) {
    uint32_t made;
    mt_inquiry *creator = mt_creator_of(in, &made);
    for (uint32_t at = 0; creator && at < made; at++) {
        uint32_t end = end_of_assert(creator, at);
        if (end != MT_NOWHERE && end > made)
            return true;
    }
    return creator && covers(creator);
}

const mt_skip_rule mt_skip_assert = {MT_SKIP_ARID, "assert", "part of an assert statement", .covers = covers,
                                     .mark = mark};
