/* toString() and hashCode(), with their lambdas. Overloads that take arguments are ordinary methods. */
#include "mutants/skips/skip.h"

static bool is_debug_text(const mt_member *method) {
    return (mt_same(method->name, "toString") && mt_same(method->descriptor, "()Ljava/lang/String;")) ||
           (mt_same(method->name, "hashCode") && mt_same(method->descriptor, "()I")) ||
           mt_among(method->name, "toString-impl hashCode-impl"); /* of a Kotlin value class */
}

static bool covers(mt_inquiry *in) {
    for (const mt_enclosure *enclosure = in->enclosures.items; enclosure->method; enclosure++)
        if (is_debug_text(enclosure->method))
            return true;
    return false;
}

const mt_skip_rule mt_skip_debug_text = {MT_SKIP_ARID, "debug-text", "part of toString() or hashCode()",
                                         .covers = covers};
