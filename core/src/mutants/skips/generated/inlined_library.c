/* Library code that Kotlin copied into the method. The SMAP names most of it. Small functions such as isNotEmpty(),
 * require() and use() take the line of their call, and are known by their shape. */
#include "mutants/skips/skip.h"

/* Whether the value is true on one path and false on another, as `x > 0` is when it is passed to a function. */
static bool is_computed_boolean(const mt_inquiry *in, const mt_value *value) {
    MT_EACH (source, value->sources)
        if (!mt_pushes(in, (*source)->producer, 0) && !mt_pushes(in, (*source)->producer, 1))
            return false;
    return value->sources.count == 2;
}

/* Kotlin casts a receiver to the type that the library function takes, or keeps it in a local of its own. */
static bool is_emptiness_test(const mt_inquiry *in, uint32_t jump) {
    uint32_t tested = mt_pusher(in, jump, 0), receiver = mt_pusher(in, tested, 0);
    if (mt_is_null_test(in->code[jump].op))
        return mt_is_unnamed(in, tested);
    if (in->steps[jump].operand_count != 1)
        return false;
    return mt_calls(in, tested, "java/lang/CharSequence kotlin/text/StringsKt", "length isBlank") ||
           (mt_calls(in, tested, "java/util/Collection", "isEmpty") &&
            (mt_op(in, receiver) == OP_CHECKCAST || mt_is_unnamed(in, receiver)));
}

/* if (list.isNotEmpty()): the jump that is written is the last, and those that compute its operand are not. */
static bool mark_emptiness_tests(const mt_inquiry *in, uint32_t at, bool *skipped) {
    uint32_t start = in->steps[at].start;
    for (uint32_t inner = start; inner < at; inner++)
        if (mt_is_condition(in->code[inner].op) && !is_emptiness_test(in, inner))
            return false;
    for (uint32_t inner = start; inner < at; inner++)
        skipped[inner] |= mt_is_condition(in->code[inner].op);
    return true;
}

/* require(x > 0), check(x > 0), x.takeIf { it > 0 }: the jumps that are written come first, and the last is not. */
static bool is_library_test(const mt_inquiry *in, uint32_t at) {
    uint32_t thrown = in->code[at].target - 1;
    if (in->code[at].op == OP_IFNE && thrown > at && mt_op(in, thrown) == OP_ATHROW)
        return mt_makes(in, mt_pusher(in, thrown, 0),
                        "java/lang/IllegalArgumentException java/lang/IllegalStateException");
    return mt_is_unnamed(in, at + 1) && mt_op(in, at + 2) == OP_GOTO && mt_op(in, at + 3) == OP_ACONST_NULL;
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    int op = in->code[at].op;
    if (!in->is_kotlin)
        return;
    /* A return that follows inlined code may be left on its line. */
    skipped[at] |= (in->scope->origins[at].provenance == MT_INLINED_FROM_LIBRARY && !mt_is_return(op)) ||
                   mt_calls(in, at, "kotlin/io/CloseableKt kotlin/jdk7/AutoCloseableKt", "closeFinally") ||
                   mt_calls(in, at, "kotlin/ResultKt", "throwOnFailure");
    if ((op == OP_IFEQ || op == OP_IFNE) && is_computed_boolean(in, in->steps[at].operands[0]) &&
        !mark_emptiness_tests(in, at, skipped))
        skipped[at] |= is_library_test(in, at);
}

const mt_skip_rule mt_skip_inlined_library = {MT_SKIP_GENERATED, "inlined-library",
                                              "library code that Kotlin copied here", .mark = mark};
