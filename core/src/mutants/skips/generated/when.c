/* What Kotlin adds to a `when`: the numbers that it maps an enum to, and a throw for when no branch matches. */
#include "mutants/skips/skip.h"

static bool reads_mapping(const mt_inquiry *in, uint32_t at) {
    return mt_begins(mt_field_read(in, at), "$EnumSwitchMapping$");
}

static bool is_mapped(const mt_inquiry *in, const mt_value *value) {
    MT_EACH (source, value->sources)
        if (is_mapped(in, *source))
            return true;
    return mt_op(in, value->producer) == OP_IALOAD && reads_mapping(in, mt_pusher(in, value->producer, 0));
}

static bool compares_mapped(const mt_inquiry *in, uint32_t at) {
    return (in->code[at].op == OP_IF_ICMPNE || in->code[at].op == OP_IF_ICMPEQ) &&
           is_mapped(in, in->steps[at].operands[0]);
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    if (!in->is_kotlin)
        return;
    mt_cursor next = {in, at};
    /* A null subject is mapped to -1. */
    if (mt_take(&next, OP_IFNONNULL) && mt_take(&next, OP_POP) && mt_take(&next, OP_ICONST) &&
        mt_take(&next, OP_GOTO) && reads_mapping(in, next.at))
        mt_mark_range(in, skipped, at, next.at);
    else if (compares_mapped(in, at))
        skipped[at - 1] |= in->code[at - 1].op == OP_ICONST;
    else if (mt_throws_no_branch(in->scope, at))
        mt_mark_range(in, skipped, at, mt_next_throw(in, at));
}

/* The last test of an exhaustive `when` never fails, and mapped numbers have no order. */
static bool matches(mt_inquiry *in, const mt_candidate *candidate) {
    const mt_instruction *jump = &in->code[candidate->at];
    if (!in->is_kotlin || candidate->mutant.site.kind != MT_SITE_CONDITION)
        return false;
    if (mt_is_made_by(candidate, "comparison"))
        return compares_mapped(in, candidate->at);
    const mt_edit *edit = candidate->edits.items;
    return mt_is_made_by(candidate, "remove-conditional") && mt_throws_no_branch(in->scope, jump->target) &&
           edit->code.items[edit->code.count - 1].op != OP_GOTO;
}

const mt_skip_rule mt_skip_when = {MT_SKIP_GENERATED, "when", "what Kotlin adds to a when", .mark = mark,
                                   .matches = matches};
