/* `return 0;` is not changed by returning 0. `return known ? value : 0;` is. */
#include "mutants/skips/analysis/locals.h"
#include "mutants/skips/skip.h"

static bool same_instruction(const mt_instruction *old, const mt_instruction *new) {
    if (old->op != new->op || old->value != new->value || !new->constant)
        return old->op == new->op && old->value == new->value;
    return old->constant->tag == new->constant->tag && mt_same(old->constant->name, new->constant->name) &&
           (!new->constant->owner || (mt_same(old->constant->owner, new->constant->owner) &&
                                      mt_same(old->constant->descriptor, new->constant->descriptor)));
}

/* The edit is a pop, the code of a constant, and the return. That code is compared from its end. */
static bool is_constant(mt_inquiry *in, const mt_value *value, const mt_edit *edit, size_t last) {
    if (value->producer == MT_NOWHERE) {
        MT_EACH (source, value->sources)
            if (!is_constant(in, *source, edit, last))
                return false;
        return value->sources.count > 0;
    }
    uint32_t at = mt_trace_back(in, value->producer);
    if (at == MT_NOWHERE || !same_instruction(&in->code[at], &edit->code.items[last]))
        return false;
    return last == 1 ||
           (in->steps[at].operand_count == 1 && is_constant(in, in->steps[at].operands[0], edit, last - 1));
}

/* if (list == null) return list; */
static bool was_just_compared(const mt_inquiry *in, uint32_t at, const mt_edit *edit) {
    const mt_instruction *zero = &edit->code.items[1];
    int test = zero->op == OP_ACONST_NULL ? OP_IFNONNULL : zero->op == OP_ICONST ? OP_IFNE : -1;
    return edit->code.count == 3 && at >= 3 && in->code[at - 2].op == test && mt_is_load(in->code[at - 1].op) &&
           in->code[at - 3].op == in->code[at - 1].op && in->code[at - 3].local == in->code[at - 1].local &&
           !in->steps[at - 2].is_target && !in->steps[at - 1].is_target && !in->steps[at].is_target;
}

static bool matches(mt_inquiry *in, const mt_candidate *candidate) {
    const mt_edit *edit = candidate->edits.items;
    if (candidate->mutant.site.kind != MT_SITE_RETURN || mt_same(candidate->mutant.site.replacement, "!"))
        return false;
    return is_constant(in, in->steps[candidate->at].operands[0], edit, edit->code.count - 2) ||
           was_just_compared(in, candidate->at, edit);
}

const mt_skip_rule mt_skip_same_constant = {MT_SKIP_EQUIVALENT, "same-constant",
                                            "the method already returns that constant there", .matches = matches};
