/* A getter that only returns a field of its object or class, and a setter that only stores its parameter in one. */
#include "mutants/methods.h"
#include "mutants/skips/skip.h"

/* Moves past what the compiler added: Kotlin's check of a parameter or lateinit field, and casts for generics. */
static mt_cursor *past_checks(mt_cursor *next) {
    while (next->at < next->in->count && (next->in->generated[next->at] || mt_op(next->in, next->at) == OP_CHECKCAST))
        next->at++;
    return next;
}

/* The way that a nested class or a companion reaches its outer class's field, in older Java and in Kotlin. */
static bool is_bridge_to_field(const mt_inquiry *in, uint32_t at) {
    const char *owner;
    if (!mt_calls(in, at, nullptr, nullptr) || !mt_begins(in->code[at].constant->name, "access$"))
        return false;
    const mt_member *bridge = mt_resolve(in->scope->classes, in->code[at].constant, &owner);
    for (uint32_t i = 0; bridge && bridge->code && i < bridge->code->count; i++) {
        int op = bridge->code->instructions[i].op;
        if (!mt_is_load(op) && !mt_is_return(op) && !(op >= OP_GETSTATIC && op <= OP_PUTFIELD) &&
            !(op >= OP_DUP && op <= OP_DUP2_X1))
            return false;
    }
    return bridge != nullptr;
}

static bool is_own_field(const mt_inquiry *in, uint32_t at, int static_op) {
    if (mt_op(in, at) == static_op + (OP_GETFIELD - OP_GETSTATIC))
        return true;
    if (mt_op(in, at) != static_op)
        return is_bridge_to_field(in, at);
    const mt_constant *named = in->code[at].constant;
    const mt_member *field = mt_find_member(in->scope->cls->fields, named->name, named->descriptor);
    return field && mt_same(named->owner, in->scope->cls->name) && !(field->access & MT_ACC_ENUM);
}

static bool covers(mt_inquiry *in) {
    const mt_member *method = in->scope->method;
    uint32_t parameters = mt_parameter_count(method->descriptor), self = 0;
    bool is_static = method->access & MT_ACC_STATIC, is_setter = *mt_return_type(method->descriptor) == 'V';
    if (parameters != is_setter || mt_is_lambda(method) ||
        mt_same(in->scope->cls->super_name, "kotlin/jvm/internal/Lambda"))
        return false;
    mt_cursor next = {in, 0};
    if (!is_static && mt_take_local(past_checks(&next), OP_ALOAD, &self))
        while (mt_begins(mt_field_read(in, next.at), "this$"))
            next.at++;
    past_checks(&next);
    if (is_setter && !mt_take_if(&next, mt_is_load(mt_op(in, next.at)) && in->code[next.at].local == !is_static))
        return false;
    if (!mt_take_if(&next, is_own_field(in, next.at, is_setter ? OP_PUTSTATIC : OP_GETSTATIC)))
        return false;
    mt_take(past_checks(&next), OP_POP);
    return mt_take_if(&next, mt_is_return(mt_op(in, next.at))) && past_checks(&next)->at == in->count;
}

const mt_skip_rule mt_skip_accessor = {MT_SKIP_ARID, "accessor", "only returns or stores a field", .covers = covers};
