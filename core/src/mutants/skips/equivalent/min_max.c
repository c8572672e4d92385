/* A boundary only changes the way that equal values take. In `a > b ? a : b` and `if (a > most) most = a` both ways
 * then do the same. That does not hold of doubles, where 0.0 equals -0.0, nor of objects. */
#include "mutants/skips/analysis/terms.h"
#include "mutants/skips/skip.h"

/* A way out of the jump that computes one value, and returns it, stores it or leaves it on the stack. */
typedef struct {
    int op; /* what takes the value; OP_NOP if it is left */
    uint32_t taker, next;
    mt_term value;
} arm;

static arm arm_at(const mt_inquiry *in, uint32_t start, const mt_equality *equal) {
    uint32_t end = start;
    while (mt_is_inert(in, end) && (end == start || !in->steps[end].is_target))
        end++;
    if (end == start || !mt_are_inert(in, start, end - 1) || end == in->count)
        return (arm){0};
    int op = in->code[end].op;
    if (op == OP_GOTO || in->steps[end].is_target)
        return in->steps[end - 1].start == start
                   ? (arm){OP_NOP, end, mt_destination(in->scope, end), mt_term_of(in, end - 1, equal)}
                   : (arm){0};
    if (in->steps[end].start != start || !(mt_is_return(op) || mt_term_of(in, end, nullptr)))
        return (arm){0};
    return (arm){op, end, mt_is_return(op) ? MT_NOWHERE : mt_destination(in->scope, end + 1),
                 mt_term_of(in, end - 1, equal)};
}

static bool stores(arm way) {
    return way.value && way.op != OP_NOP && !mt_is_return(way.op);
}

/* Whether it stores one of the compared values over the other, and goes on where the other way starts. */
static bool changes_nothing(const mt_inquiry *in, arm way, uint32_t other_start, const mt_equality *equal) {
    return stores(way) && way.next == other_start && way.value == equal->left &&
           mt_term_of(in, way.taker, equal) == equal->left;
}

static bool read_comparison(mt_equality *equal, const mt_inquiry *in, uint32_t jump) {
    uint32_t compare = mt_op(in, mt_pusher(in, jump, 0)) == OP_LCMP ? mt_pusher(in, jump, 0) : jump;
    if ((compare != jump && (compare + 1 != jump || in->steps[jump].is_target)) ||
        !mt_are_inert(in, in->steps[compare].start, compare))
        return false;
    equal->left = mt_term_of(in, mt_pusher(in, compare, 0), nullptr);
    equal->right = in->steps[compare].operand_count == 2 ? mt_term_of(in, mt_pusher(in, compare, 1), nullptr)
                                                         : mt_term_of_number(0);
    return equal->left && equal->right;
}

static bool matches(mt_inquiry *in, const mt_candidate *candidate) {
    mt_equality equal;
    if (!mt_is_made_by(candidate, "boundary") || !read_comparison(&equal, in, candidate->at))
        return false;
    uint32_t near_start = mt_destination(in->scope, candidate->at + 1);
    uint32_t far_start = mt_destination(in->scope, in->code[candidate->at].target);
    arm near = arm_at(in, near_start, &equal), far = arm_at(in, far_start, &equal);
    if (changes_nothing(in, near, far_start, &equal) || changes_nothing(in, far, near_start, &equal))
        return true;
    return near.value && near.value == far.value && near.op == far.op && near.next == far.next &&
           (!stores(near) || mt_term_of(in, near.taker, nullptr) == mt_term_of(in, far.taker, nullptr));
}

const mt_skip_rule mt_skip_min_max = {MT_SKIP_EQUIVALENT, "min-max", "equal values give the same on either branch",
                                      .matches = matches};
