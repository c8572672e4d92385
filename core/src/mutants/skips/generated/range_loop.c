/* The counter of a Kotlin `for` over a range, array or string, and of repeat(). It is set, tested and stepped on the
 * line of the `for`, and ends with the loop; that of a `while` is declared before it. The bounds are still mutated. */
#include "mutants/skips/analysis/locals.h"
#include "mutants/skips/skip.h"

typedef struct {
    uint32_t head, back; /* the first instruction that repeats, and the jump to it */
    const mt_web *counter;
    uint32_t line;
} loop;

/* i++, or i = i + step. */
static bool is_step(const mt_inquiry *in, uint32_t at) {
    int op = in->code[at].op;
    uint32_t sum = mt_pusher(in, at, 0), old = mt_pusher(in, sum, 0);
    return op == OP_IINC ||
           ((op == OP_ISTORE || op == OP_LSTORE) && (mt_op(in, sum) == OP_IADD || mt_op(in, sum) == OP_LADD) &&
            mt_is_load(mt_op(in, old)) && in->code[old].local == in->code[at].local && in->steps[at].start + 3 == at);
}

static uint32_t first_store(const mt_inquiry *in, const loop *self) {
    uint32_t found = MT_NOWHERE;
    MT_EACH (store, self->counter->stores)
        if (*store < self->head && in->code[*store].line == self->line)
            found = *store;
    return found;
}

static bool is_loop_test(mt_inquiry *in, const loop *self, uint32_t jump) {
    uint32_t target = in->code[jump].target;
    uint32_t compare = mt_op(in, mt_pusher(in, jump, 0)) == OP_LCMP ? mt_pusher(in, jump, 0) : jump;
    bool leaves_or_repeats = target == self->head || target > self->back;
    for (uint32_t i = 0; i < in->steps[compare].operand_count; i++) {
        uint32_t operand = mt_pusher(in, compare, i);
        if ((leaves_or_repeats && mt_web_of(in, operand) == self->counter) ||
            (jump < self->head && mt_is_unnamed(in, operand)))
            return true;
    }
    return false;
}

static void mark_counter(mt_inquiry *in, uint32_t head, uint32_t back, uint32_t step, bool *skipped) {
    const loop self = {head, back, mt_web_of(in, step), in->code[step].line};
    uint32_t first = first_store(in, &self);
    const mt_variable *variable = mt_variable_of(in->scope, step);
    if (first == MT_NOWHERE || (variable && variable->end > back + 1))
        return;
    mt_mark_range(in, skipped, in->steps[step].start, step);
    /* The start of an index that no one named, and the `size + -1` of a reversed loop. */
    uint32_t start = mt_pusher(in, first, 0);
    if (!variable && mt_pushes(in, start, 0))
        skipped[start] = true;
    if (mt_op(in, start) == OP_IADD && mt_pushes(in, start - 1, -1))
        mt_mark_range(in, skipped, start - 1, start);
    for (uint32_t at = first; at <= back; at++)
        if (in->scope->conditions[at] && in->code[at].line == self.line && is_loop_test(in, &self, at))
            skipped[at] = true;
}

/* `step n` checks that n is positive, negates it for downTo, and works out the last value. */
static void mark_stride(const mt_inquiry *in, uint32_t call, bool *skipped) {
    skipped[call] = true;
    for (uint32_t at = call; at-- > 0 && in->code[at].line == in->code[call].line;) {
        int op = in->code[at].op;
        if ((op == OP_INEG || op == OP_LNEG) && mt_is_unnamed(in, at + 1))
            skipped[at] = true;
        else if (op == OP_IFGT && mt_makes(in, at + 1, "java/lang/IllegalArgumentException"))
            mt_mark_range(in, skipped, at, mt_next_throw(in, at));
    }
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    if (!in->is_kotlin || !in->code[at].line)
        return;
    if (mt_calls(in, at, "kotlin/internal/ProgressionUtilKt kotlin/internal/UProgressionUtilKt", nullptr))
        mark_stride(in, at, skipped);
    if (!mt_is_jump(in->code[at].op))
        return;
    for (uint32_t step = in->code[at].target; step < at; step++)
        if (in->steps[step].is_reached && is_step(in, step))
            mark_counter(in, in->code[at].target, at, step, skipped);
}

const mt_skip_rule mt_skip_range_loop = {MT_SKIP_GENERATED, "range-loop", "the counter of a Kotlin for loop",
                                         .mark = mark};
