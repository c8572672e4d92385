/* `return 0;` is not changed by returning 0. `return known ? value : 0;` is. */
#include "mutants/skips/skip.h"

static bool same_instruction(const mt_instruction *old, const mt_instruction *new) {
    if (old->op != new->op || old->value != new->value || !new->constant)
        return old->op == new->op && old->value == new->value;
    return old->constant->tag == new->constant->tag &&mt_same(old->constant->name, new->constant->name) &&
           (!new->constant->owner || (mt_same(old->constant->owner, new->constant->owner) &&
                                      mt_same(old->constant->descriptor, new->constant->descriptor)));
}

/* The edit is a pop, the code of a constant, and the return. That code is compared from its end. */
static bool matches(const mt_scope *scope, const mt_candidate *candidate) {
    const mt_edit *edit = candidate->edits.items;
    if (candidate->mutant.site.kind != MT_SITE_RETURN || mt_same(candidate->mutant.site.replacement, "!"))
        return false;
    const mt_value *value = scope->steps[candidate->at].operands[0];
    for (size_t i = edit->code.count - 2; i > 0;) {
        const mt_instruction *producer = mt_producer(scope, value);
        if (!producer || !(producer->op == OP_CHECKCAST || same_instruction(producer, &edit->code.items[i--])))
            return false;
        if (i > 0)
            value = scope->steps[value->producer].operands[0];
    }
    return true;
}

const mt_skip_rule mt_skip_same_constant = {MT_SKIP_EQUIVALENT, "same-constant",
                                            "the method already returns that constant there", NULL, matches};
