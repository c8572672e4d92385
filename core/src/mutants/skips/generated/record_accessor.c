/* The accessor that a record is given for a component. One that is written out has its line in the record's body. */
#include "mutants/methods.h"
#include "mutants/skips/skip.h"

/* javac puts those that it writes after the toString() that it writes; ecj puts its other members on line 1. */
static bool is_in_header(const mt_inquiry *in) {
    bool is_first = true;
    MT_EACH (other, in->scope->cls->methods) {
        if (other < in->scope->method && mt_among(other->name, "toString hashCode equals") && other->code &&
            !mt_is_mutable(in->scope->cls, other))
            return true;
        if (other->code && other->code->instructions[0].line > 1 &&
            !mt_find_member(in->scope->cls->fields, other->name, nullptr))
            is_first &= other->code->instructions[0].line >= in->code[0].line;
    }
    return is_first;
}

static bool covers(mt_inquiry *in) {
    return mt_same(in->scope->cls->super_name, "java/lang/Record") && in->count == 3 &&
           mt_begins(in->scope->method->descriptor, "()") && mt_same(mt_field_read(in, 1), in->scope->method->name) &&
           is_in_header(in);
}

const mt_skip_rule mt_skip_record_accessor = {MT_SKIP_GENERATED, "record-accessor",
                                              "an accessor that the record is given", .covers = covers};
