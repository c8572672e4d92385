/* `x * 1` is `x / 1`, and `x + 0` is `x - 0`. `1 * x` is not `1 / x`. */
#include "mutants/skips/skip.h"

typedef enum { UNKNOWN, LEFT, RIGHT, NEGATED_LEFT, ZERO } outcome;

static bool operand_is(const mt_inquiry *in, uint32_t at, uint32_t operand, int64_t value) {
    uint32_t pusher = mt_pusher(in, at, operand);
    return mt_pushes(in, mt_op(in, pusher) == OP_I2L ? mt_pusher(in, pusher, 0) : pusher, value);
}

/* What an int or long operation would give on the operands of the instruction. */
static outcome outcome_of(const mt_inquiry *in, uint32_t at, int op) {
    int kind = op & ~1;
    bool scales = kind == OP_IMUL || kind == OP_IDIV, by_one = operand_is(in, at, 1, 1);
    if (operand_is(in, at, 1, 0))
        return kind == OP_IMUL || kind == OP_IAND ? ZERO : kind == OP_IDIV || kind == OP_IREM ? UNKNOWN : LEFT;
    if (scales && (by_one || operand_is(in, at, 1, -1)))
        return by_one ? LEFT : NEGATED_LEFT;
    if (operand_is(in, at, 0, 0) && kind >= OP_ISHL && kind <= OP_IUSHR)
        return ZERO;
    if (operand_is(in, at, 0, 0) && (kind == OP_IADD || kind == OP_IOR || kind == OP_IXOR))
        return RIGHT;
    return kind == OP_IMUL && operand_is(in, at, 0, 1) ? RIGHT : UNKNOWN;
}

static bool matches(mt_inquiry *in, const mt_candidate *candidate) {
    const mt_instruction *old = &in->code[candidate->at];
    if (mt_is_made_by(candidate, "flip-increment"))
        return old->value == 0;
    if (candidate->mutant.site.kind != MT_SITE_BINARY)
        return false;
    outcome before = outcome_of(in, candidate->at, old->op);
    if (mt_is_made_by(candidate, "keep-operand"))
        return before == (mt_same(candidate->mutant.site.replacement, "left") ? LEFT : RIGHT);
    int new_op = candidate->edits.items[0].code.items[0].op;
    return before != UNKNOWN && mt_binary_token(new_op) && before == outcome_of(in, candidate->at, new_op);
}

const mt_skip_rule mt_skip_identity = {MT_SKIP_EQUIVALENT, "identity",
                                       "with this constant both operations give the same", .matches = matches};
