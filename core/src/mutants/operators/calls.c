/* What operators ask about a call. */
#include "mutants/operators/operator.h"

const char *mt_called_name(const mt_place *place) {
    const char *owner = place->instruction->constant->owner, *slash = strrchr(owner, '/');
    mt_arena *scratch = place->scope->arena;
    owner = slash ? slash + 1 : owner;
    return mt_to_utf8(scratch, *place->site.original == '<' ? mt_format(scratch, "new %s", owner)
                                                            : mt_format(scratch, "%s.%s", owner, place->site.original));
}

/* Test classes do not count, so that a mutant exists whether or not they were read. */
const mt_member *mt_called_member(const mt_place *place) {
    const mt_constant *called = place->instruction->constant;
    const mt_unit *owner = mt_find_unit(place->scope->classes, called->owner);
    return owner && !owner->is_test ? mt_find_member(owner->cls->methods, called->name, called->descriptor) : nullptr;
}

bool mt_result_is_discarded(const mt_place *place) {
    return place->step->result && (place->instruction[1].op == OP_POP || place->instruction[1].op == OP_POP2);
}

bool mt_is_concatenation(const mt_place *place) {
    const mt_instruction *first = &place->scope->instructions[place->step->start];
    return mt_same(place->instruction->constant->owner, "java/lang/StringBuilder") && first->op == OP_NEW &&
           mt_same(first->constant->name, "java/lang/StringBuilder");
}
