/* What javac and ecj add to patterns and exhaustive switches: the index at which the search for a case goes on, the
 * taking apart of records, and the throw for when nothing matches. Guards are mutated. */
#include "mutants/skips/analysis/locals.h"
#include "mutants/skips/skip.h"

static const char MATCH_FAILURE[] = "java/lang/MatchException";

static bool searches_cases(const mt_inquiry *in, uint32_t at) {
    return mt_op(in, at) == OP_INVOKEDYNAMIC && in->steps[at].operand_count == 2 &&
           mt_same(in->scope->cls->bootstraps.items[in->code[at].constant->bootstrap].method->owner,
                   "java/lang/runtime/SwitchBootstraps");
}

static bool is_match_handler(const mt_inquiry *in, uint32_t at) {
    return mt_makes(in, at + mt_is_unnamed(in, at), MATCH_FAILURE);
}

/* A record's accessor, when a pattern calls it, is covered by a handler that wraps what it throws. */
static bool is_component(mt_inquiry *in, uint32_t at) {
    uint32_t call = mt_trace_back(in, at);
    MT_EACH (handler, in->scope->code->handlers)
        if (handler->start <= call && call < handler->end && is_match_handler(in, handler->target))
            return true;
    return false;
}

static void mark_index(mt_inquiry *in, const mt_value *index, bool *skipped) {
    MT_EACH (source, index->sources)
        mark_index(in, *source, skipped);
    const mt_web *web = mt_web_of(in, index->producer);
    if (!web)
        mt_mark_range(in, skipped, index->producer, index->producer);
    else
        MT_EACH (store, web->stores)
            mt_mark_range(in, skipped, in->steps[*store].start, *store);
}

static bool is_unmatched_case(const mt_inquiry *in, uint32_t at) {
    return mt_makes(in, at, MATCH_FAILURE)
               ? mt_op(in, at + 2) == OP_ACONST_NULL
               : mt_makes(in, at, "java/lang/IncompatibleClassChangeError") && mt_op(in, at + 3) == OP_ATHROW;
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    int op = in->code[at].op;
    uint32_t operand = mt_pusher(in, at, 0);
    if (in->is_kotlin)
        return;
    if (searches_cases(in, at)) {
        mark_index(in, in->steps[at].operands[1], skipped);
        if (is_component(in, operand))
            mt_mark_range(in, skipped, at, at + 1);
    } else if (op == OP_GOTO && searches_cases(in, in->code[at].target) && mt_op(in, at - 1) == OP_ICONST) {
        skipped[at - 1] = true; /* ecj passes the next index on the stack */
    } else if (op == OP_IFEQ || op == OP_IFNE) {
        /* javac tests `true` for a pattern that cannot fail. */
        skipped[at] |= (mt_pushes(in, operand, 1) && mt_is_store(mt_op(in, at - 2))) ||
                       (mt_op(in, operand) == OP_INSTANCEOF && is_component(in, mt_pusher(in, operand, 0)));
    } else if (in->steps[at].is_target &&
               (is_unmatched_case(in, at) || (in->steps[at].before.stack && is_match_handler(in, at)))) {
        mt_mark_range(in, skipped, at, mt_next_throw(in, at));
    } else if (mt_is_call(op) && in->steps[at].operand_count == 1) {
        skipped[at] |= is_component(in, at);
    }
}

const mt_skip_rule mt_skip_pattern_switch = {MT_SKIP_GENERATED, "pattern-switch", "the compiler's matching of patterns",
                                             .mark = mark};
