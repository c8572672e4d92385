/* A Kotlin call that leaves arguments out passes a zero or null for each, then a mask with a bit for each, then null.
 */
#include "mutants/skips/skip.h"

static bool is_placeholder(const mt_inquiry *in, uint32_t at) {
    int op = mt_op(in, at);
    return mt_pushes(in, at, 0) || op == OP_ACONST_NULL || op == OP_FCONST_0 || op == OP_DCONST_0;
}

static bool mask_fits(const mt_inquiry *in, uint32_t call, uint32_t first, uint32_t mask) {
    for (uint32_t operand = first; mask; mask >>= 1, operand++)
        if (mask & 1 &&
            (operand + 2 >= in->steps[call].operand_count || !is_placeholder(in, mt_pusher(in, call, operand))))
            return false;
    return true;
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    enum { MOST_RECEIVERS = 2 };
    if (!in->is_kotlin || !mt_is_call(in->code[at].op))
        return;
    const mt_constant *called = in->code[at].constant;
    if (!mt_ends(called->name, "$default") &&
        !mt_ends(called->descriptor, "ILkotlin/jvm/internal/DefaultConstructorMarker;)V"))
        return;
    uint32_t masked = mt_pusher(in, at, in->steps[at].operand_count - 2);
    int64_t mask;
    if (masked == MT_NOWHERE || !mt_pushes_integer(&in->code[masked], &mask))
        return;
    skipped[masked] = true;
    /* Receivers have no bit, and the call does not say how many there are. */
    for (uint32_t first = 0; first <= MOST_RECEIVERS; first++) {
        if (!mask_fits(in, at, first, mask))
            continue;
        for (uint32_t bits = mask, operand = first; bits; bits >>= 1, operand++)
            if (bits & 1)
                skipped[mt_pusher(in, at, operand)] = true;
        return;
    }
}

const mt_skip_rule mt_skip_default_arguments = {MT_SKIP_GENERATED, "default-arguments",
                                                "stands for an argument that is left out", .mark = mark};
