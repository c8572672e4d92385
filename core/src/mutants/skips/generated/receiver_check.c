/* For `list::add`, `outer.new Inner()` and a pattern switch, the compiler tests for null with a call that no one wrote.
 * One that is written has no dup before it. */
#include "mutants/skips/skip.h"

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    mt_cursor next = {in, at};
    if (!in->is_kotlin && mt_take(&next, OP_DUP) &&
        (mt_take_call(&next, "java/util/Objects", "requireNonNull") || mt_take_call(&next, nullptr, "getClass")) &&
        mt_take(&next, OP_POP))
        mt_mark_range(in, skipped, at, next.at - 1);
}

const mt_skip_rule mt_skip_receiver_check = {MT_SKIP_GENERATED, "receiver-check", "a null check that the compiler adds",
                                             .mark = mark};
