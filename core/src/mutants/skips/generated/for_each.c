/* The iterator or index of a for-each loop, which the compiler keeps in locals without names. Where there is no
 * variable table, such a loop differs from one that is written out by taking its element on the line of its test. */
#include "mutants/skips/analysis/locals.h"
#include "mutants/skips/skip.h"

static bool is_on_line_of(const mt_inquiry *in, uint32_t at, uint32_t other) {
    return in->scope->code->variables.count || in->code[at].line == in->code[other].line;
}

static void mark_iterator(mt_inquiry *in, uint32_t test, bool *skipped) {
    uint32_t has_next = mt_pusher(in, test, 0), iterator = mt_pusher(in, has_next, 0);
    if (!mt_calls(in, has_next, nullptr, "hasNext") || !mt_is_unnamed(in, iterator))
        return;
    const mt_web *web = mt_web_of(in, iterator);
    if (!in->scope->code->variables.count &&
        (web->loads.count != 2 || !mt_calls(in, mt_trace_back(in, iterator), nullptr, "iterator")))
        return;
    MT_EACH (load, web->loads) {
        uint32_t next = mt_taker(in, *load);
        if (mt_calls(in, next, nullptr, nullptr) && mt_begins(in->code[next].constant->name, "next") &&
            is_on_line_of(in, next, test))
            skipped[next] = skipped[test] = true;
    }
}

/* javac: astore array; aload array; arraylength. ecj: dup; astore array; arraylength. */
static bool measures_copy(const mt_inquiry *in, uint32_t length) {
    if (mt_op(in, length) != OP_ARRAYLENGTH)
        return false;
    mt_cursor javac = {in, length - 2}, ecj = javac;
    uint32_t array = MT_NOWHERE;
    return mt_is_unnamed(in, length - 1) &&
           ((mt_take_local(&javac, OP_ASTORE, &array) && mt_take_local(&javac, OP_ALOAD, &array)) ||
            (mt_take(&ecj, OP_DUP) && mt_take(&ecj, OP_ASTORE)));
}

static void mark_index(mt_inquiry *in, uint32_t test, bool *skipped) {
    uint32_t index = mt_pusher(in, test, 0), limit = mt_pusher(in, test, 1);
    uint32_t length = mt_is_unnamed(in, index) && mt_is_unnamed(in, limit) ? mt_trace_back(in, limit) : MT_NOWHERE;
    mt_cursor next = {in, length};
    if (!measures_copy(in, length) || !mt_take(&next, OP_ARRAYLENGTH) || !mt_take(&next, OP_ISTORE) ||
        !mt_pushes(in, next.at, 0) || !is_on_line_of(in, length, test) || !is_on_line_of(in, length - 2, test))
        return;
    skipped[next.at] = skipped[test] = true;
    MT_EACH (store, mt_web_of(in, index)->stores)
        skipped[*store] = true;
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    int op = in->code[at].op;
    mt_cursor once = {in, at + 1};
    if (op == OP_IF_ICMPGE || op == OP_IF_ICMPLT)
        mark_index(in, at, skipped);
    /* A loop whose body never repeats is, for ecj, a test that the array has an element. */
    else if (op == OP_IFEQ && mt_op(in, at - 3) == OP_DUP && measures_copy(in, at - 1) && mt_take(&once, OP_ALOAD) &&
             mt_pushes(in, once.at, 0))
        mt_mark_range(in, skipped, at, once.at);
    else if (op == OP_IFEQ || op == OP_IFNE)
        mark_iterator(in, at, skipped);
}

const mt_skip_rule mt_skip_for_each = {MT_SKIP_GENERATED, "for-each", "the compiler's stepping through a for-each loop",
                                       .mark = mark};
