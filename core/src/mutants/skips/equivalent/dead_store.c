/* A store to a local that nothing reads, in a handler either, and the last step of computing its value. */
#include "mutants/skips/analysis/locals.h"
#include "mutants/skips/skip.h"

static bool may_divide_by_zero(const mt_inquiry *in, const mt_candidate *candidate) {
    int old = in->code[candidate->at].op, new = candidate->edits.items[0].code.items[0].op;
    return (old >= OP_IDIV && old <= OP_LREM) || (new >= OP_IDIV && new <= OP_LREM);
}

static bool matches(mt_inquiry *in, const mt_candidate *candidate) {
    uint32_t at = candidate->at;
    mt_site_kind kind = candidate->mutant.site.kind;
    if (kind == MT_SITE_STORE || (in->code[at].op == OP_IINC && kind != MT_SITE_BODY))
        return !mt_is_read(in, at);
    bool only_gives_value = kind == MT_SITE_CONSTANT || (kind == MT_SITE_BINARY && !may_divide_by_zero(in, candidate));
    return only_gives_value && mt_is_store(mt_op(in, mt_taker(in, at))) && !mt_is_read(in, mt_taker(in, at));
}

const mt_skip_rule mt_skip_dead_store = {MT_SKIP_EQUIVALENT, "dead-store", "what is stored is never read",
                                         .matches = matches};
