/* Swapping arguments that are the same, or those of a JDK method that no one can override and that ignores their order.
 */
#include "mutants/skips/analysis/terms.h"
#include "mutants/skips/skip.h"

#include <stdlib.h>

static const char NUMBERS[] =
    "java/lang/Math java/lang/StrictMath java/lang/Integer java/lang/Long java/lang/Float java/lang/Double";

static bool is_commutative(const mt_inquiry *in, uint32_t at) {
    const char *parameters = in->code[at].constant->descriptor;
    const mt_stack *top = in->steps[at].before.stack;
    if (in->code[at].op != OP_INVOKESTATIC || in->steps[at].operand_count != 2)
        return false;
    /* Other objects may have an equals() that is not symmetric. */
    if (mt_calls(in, at, "java/util/Objects", "equals"))
        return mt_same(top->type.name, "java/lang/String") && mt_same(top->below->type.name, "java/lang/String");
    return mt_calls(in, at, NUMBERS, "min max sum addExact multiplyExact multiplyFull multiplyHigh") ||
           mt_calls(in, at, "java/lang/Boolean", "logicalAnd logicalOr logicalXor") ||
           (mt_calls(in, at, "java/util/Arrays", "equals") && !strchr(parameters, 'L'));
}

static bool are_identical(const mt_inquiry *in, uint32_t at, uint32_t left, uint32_t right) {
    const mt_value *first = in->steps[at].operands[left], *second = in->steps[at].operands[right];
    if (first == second)
        return true;
    if (first->producer == MT_NOWHERE || second->producer == MT_NOWHERE ||
        !mt_are_inert(in, first->start, second->producer))
        return false;
    mt_term term = mt_term_of(in, first->producer, nullptr);
    return term && term == mt_term_of(in, second->producer, nullptr);
}

static bool matches(mt_inquiry *in, const mt_candidate *candidate) {
    uint32_t at = candidate->at;
    if (mt_is_made_by(candidate, "swap-math"))
        return mt_calls(in, at, NUMBERS, nullptr) && in->steps[at].operand_count == 2 && are_identical(in, at, 0, 1);
    if (!mt_is_made_by(candidate, "swap-arguments"))
        return false;
    char *comma;
    uint32_t first = in->code[at].op != OP_INVOKESTATIC;
    uint32_t left = first + strtoul(candidate->mutant.site.replacement, &comma, 10);
    return is_commutative(in, at) || are_identical(in, at, left, first + strtoul(comma + 1, nullptr, 10));
}

const mt_skip_rule mt_skip_same_arguments = {MT_SKIP_EQUIVALENT, "same-arguments",
                                             "the arguments are the same, or their order makes no difference",
                                             .matches = matches};
