/* A switch or `when` on a string: the compiler stores the subject, switches on its hash, and compares it with each
 * label of that hash. javac then notes the label's number, and switches again on that. */
#include "mutants/skips/skip.h"

static bool take_comparison(mt_cursor *next, uint32_t *subject) {
    return mt_take_local(next, OP_ALOAD, subject) && mt_take(next, OP_LDC) &&
           mt_take_call(next, "java/lang/String", "equals") && (mt_take(next, OP_IFEQ) || mt_take(next, OP_IFNE));
}

/* Where the compiler's own copy of the subject is stored, or MT_NOWHERE. */
static uint32_t store_of_subject(const mt_inquiry *in, uint32_t hash) {
    uint32_t store = hash - 1;
    if (mt_op(in, store) == OP_ASTORE)
        return mt_is_unnamed(in, store) ? store : MT_NOWHERE; /* ecj */
    /* Between the store and the load, javac sets the label's number to -1, and Kotlin may test for null. */
    bool is_javac = mt_op(in, store - 1) == OP_ISTORE && mt_pushes(in, store - 2, -1);
    if (!is_javac && !in->is_kotlin)
        return MT_NOWHERE;
    store -= is_javac || mt_op(in, store - 1) == OP_IFNULL ? 3 : 1;
    return mt_op(in, store) == OP_ASTORE && mt_op(in, hash - 1) == OP_ALOAD &&
                   in->code[store].local == in->code[hash - 1].local && (in->is_kotlin || mt_is_unnamed(in, store))
               ? store
               : MT_NOWHERE;
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    if (!mt_is_switch(in->code[at].op) || !mt_calls(in, at - 1, "java/lang/String", "hashCode"))
        return;
    uint32_t store = store_of_subject(in, at - 1), otherwise = in->code[at].target;
    if (store == MT_NOWHERE)
        return;
    uint32_t subject = in->code[store].local;
    bool is_javac = mt_pushes(in, store + 1, -1);
    if (is_javac && mt_op(in, otherwise) == OP_ILOAD && in->code[otherwise].local == in->code[store + 2].local)
        mt_mark_range(in, skipped, store, otherwise);
    mt_mark_range(in, skipped, store + 1, at - 1);
    MT_EACH (each, *in->code[at].cases)
        for (mt_cursor next = {in, each->target}; each->target != otherwise && take_comparison(&next, &subject);) {
            mt_mark_range(in, skipped, each->target, next.at - 1);
            if (in->code[next.at - 1].op == OP_IFEQ)
                break;
        }
}

const mt_skip_rule mt_skip_string_switch = {MT_SKIP_GENERATED, "string-switch", "the compiler's search for the case",
                                            .mark = mark};
