#include "mutants/skips/analysis/terms.h"

#include "classfile/hash.h"

/* Another thread may change a volatile field between two reads. */
static bool is_plain_field(const mt_inquiry *in, const mt_constant *named) {
    enum { VOLATILE = 0x40 };
    const mt_class *owner = mt_find_class(in->scope->classes, named->owner);
    const mt_member *field = owner ? mt_find_member(owner->fields, named->name, named->descriptor) : nullptr;
    return field && !(field->access & VOLATILE);
}

bool mt_is_inert(const mt_inquiry *in, uint32_t at) {
    int op = mt_op(in, at);
    if (op == OP_GETFIELD || op == OP_GETSTATIC)
        return is_plain_field(in, in->code[at].constant);
    return (op >= OP_ACONST_NULL && op <= OP_SALOAD) || (op >= OP_IADD && op <= OP_DMUL) || op == OP_INEG ||
           op == OP_LNEG || op == OP_I2L || op == OP_ARRAYLENGTH || mt_calls(in, at, "java/lang/String", "length");
}

bool mt_are_inert(const mt_inquiry *in, uint32_t first, uint32_t end) {
    enum { LONGEST = 32 };
    if (first > end || end >= in->count || end - first > LONGEST)
        return false;
    for (uint32_t at = first; at < end; at++)
        if (!mt_is_inert(in, at) || in->steps[at + 1].is_target)
            return false;
    return true;
}

mt_term mt_term_of_number(int64_t number) {
    return mt_hash_number(OP_ICONST, number);
}

/* The instruction that reads what this one writes; 0 if it writes nothing. */
static int reader_of(const mt_inquiry *in, uint32_t at) {
    int op = in->code[at].op;
    if (op >= OP_ISTORE && op <= OP_SASTORE)
        return op - OP_ISTORE + OP_ILOAD;
    return (op == OP_PUTFIELD || op == OP_PUTSTATIC) && is_plain_field(in, in->code[at].constant) ? op - 1 : 0;
}

static mt_term term_of_parts(const mt_inquiry *in, uint32_t at, const mt_equality *assumed) {
    const mt_instruction *each = &in->code[at];
    int64_t number;
    int reader = reader_of(in, at), op = reader ? reader : each->op;
    if (mt_pushes_integer(each, &number))
        return mt_term_of_number(number);
    if (!reader && !mt_is_inert(in, at))
        return 0;
    if (op == OP_I2L)
        return mt_term_of(in, mt_pusher(in, at, 0), assumed);
    mt_term term = mt_hash_number(op, mt_is_load(op) ? each->local : each->constant ? each->constant->index : 0);
    for (uint32_t i = 0; i + (reader != 0) < in->steps[at].operand_count; i++) {
        mt_term operand = mt_term_of(in, mt_pusher(in, at, i), assumed);
        if (!operand)
            return 0;
        bool is_zero = assumed && operand == assumed->left && assumed->right == mt_term_of_number(0);
        term = is_zero && (op == OP_INEG || op == OP_LNEG) ? operand : mt_hash_number(term, operand);
    }
    return term;
}

mt_term mt_term_of(const mt_inquiry *in, uint32_t at, const mt_equality *assumed) {
    mt_term term = at < in->count ? term_of_parts(in, at, nullptr) : 0;
    if (!term || !assumed)
        return term;
    return term == assumed->left || term == assumed->right ? assumed->left : term_of_parts(in, at, assumed);
}
