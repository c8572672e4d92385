#include "mutants/skips/analysis/inquiry.h"

#include "mutants/methods.h"

mt_inquiry *mt_inquire(const mt_scope *scope) {
    mt_inquiry *in = MT_NEW(scope->arena, mt_inquiry, 1);
    *in = (mt_inquiry){.scope = scope,
                       .arena = scope->arena,
                       .code = scope->instructions,
                       .steps = scope->steps,
                       .count = scope->code->count,
                       .spent = MT_NEW(scope->arena, uint32_t, 1),
                       .is_kotlin = mt_is_kotlin(scope->cls),
                       .generated = MT_NEW(scope->arena, bool, scope->code->count)};
    mt_find_enclosures(in);
    return in;
}

mt_inquiry *mt_inquire_further(mt_inquiry *in, const mt_unit *unit, const mt_member *method) {
    enum { DEEPEST = 5, MOST_INSTRUCTIONS = 4000 };
    if (in->latest_further && in->latest_further->scope->method == method)
        return in->latest_further;
    if (!method || !method->code || in->depth == DEEPEST || *in->spent + method->code->count > MOST_INSTRUCTIONS)
        return nullptr;
    *in->spent += method->code->count;
    mt_scope *scope = MT_NEW(in->arena, mt_scope, 1);
    mt_error reported_elsewhere;
    if (!mt_scope_of(scope, in->arena, in->scope->classes, unit, method, &(mt_smap){0}, &reported_elsewhere))
        return nullptr;
    mt_inquiry *further = mt_inquire(scope);
    further->depth = in->depth + 1;
    further->spent = in->spent;
    return in->latest_further = further;
}

static uint32_t creation_of(const mt_inquiry *creator, const mt_member *lambda) {
    for (uint32_t at = 0; at < creator->count; at++)
        if (creator->code[at].op == OP_INVOKEDYNAMIC)
            MT_EACH (argument, creator->scope->cls->bootstraps.items[creator->code[at].constant->bootstrap].arguments)
                if ((*argument)->tag == MT_CONST_HANDLE && mt_same((*argument)->name, lambda->name))
                    return at;
    return MT_NOWHERE;
}

mt_inquiry *mt_creator_of(mt_inquiry *in, uint32_t *at) {
    if (!in->has_sought_creator && mt_is_lambda(in->scope->method)) {
        mt_inquiry *creator = mt_inquire_further(in, in->scope->unit, in->enclosures.items[1].method);
        in->created_at = creator ? creation_of(creator, in->scope->method) : MT_NOWHERE;
        in->creator = in->created_at == MT_NOWHERE ? nullptr : creator;
    }
    in->has_sought_creator = true;
    *at = in->created_at;
    return in->creator;
}

const mt_indexes *mt_predecessors(mt_inquiry *in) {
    if (in->predecessors)
        return in->predecessors;
    in->predecessors = MT_NEW(in->arena, mt_indexes, in->count);
    for (uint32_t at = 0; at < in->count; at++) {
        if (!in->steps[at].is_reached)
            continue;
        for (size_t i = 0; i < mt_target_count(&in->code[at]); i++)
            MT_PUSH(in->arena, in->predecessors[mt_target(&in->code[at], i)], at);
        if (mt_falls_through(in->code[at].op))
            MT_PUSH(in->arena, in->predecessors[at + 1], at);
    }
    return in->predecessors;
}

const mt_member *mt_resolve(const mt_classes *classes, const mt_constant *called, const char **owner) {
    *owner = called->owner;
    for (int depth = 0; depth < MT_DEEPEST_HIERARCHY; depth++) {
        const mt_unit *unit = mt_find_unit(classes, *owner);
        if (!unit || unit->is_test || !unit->cls->super_name)
            break;
        const mt_member *method = mt_find_member(unit->cls->methods, called->name, called->descriptor);
        if (method)
            return method;
        *owner = unit->cls->super_name;
    }
    return nullptr;
}

const char *mt_library_owner(const mt_inquiry *in, uint32_t call) {
    const char *owner;
    return mt_resolve(in->scope->classes, in->code[call].constant, &owner) ? nullptr : owner;
}

bool mt_is_throwable(const mt_classes *classes, const char *class_name) {
    const char *base;
    mt_resolve(classes, &(mt_constant){.owner = class_name, .name = ""}, &base);
    return mt_ends(base, "Exception") || mt_same(base, "java/lang/Throwable") ||
           (mt_ends(base, "Error") && (mt_begins(base, "java/") || mt_begins(base, "kotlin/")));
}

const char *mt_operand_type(const mt_inquiry *in, uint32_t call, uint32_t operand) {
    uint32_t first = in->code[call].op != OP_INVOKESTATIC;
    const char *type = in->code[call].constant->descriptor + 1;
    for (uint32_t i = first; i < operand; i++)
        type = mt_after_type(type);
    return operand < first ? "" : type;
}

/* Before Java 8, javac named its own variables i$ and arr$. */
bool mt_is_unnamed(const mt_inquiry *in, uint32_t at) {
    if (at >= in->count || !(mt_is_load(in->code[at].op) || mt_is_store(in->code[at].op) || in->code[at].op == OP_IINC))
        return false;
    const mt_variable *variable = mt_variable_of(in->scope, at);
    return variable ? mt_ends(variable->name->name, "$") : in->code[at].local >= in->scope->code->entry.local_count;
}

uint32_t mt_next_throw(const mt_inquiry *in, uint32_t at) {
    while (at < in->count && in->code[at].op != OP_ATHROW && !mt_is_return(in->code[at].op))
        at++;
    return mt_op(in, at) == OP_ATHROW ? at : MT_NOWHERE;
}

void mt_mark_range(const mt_inquiry *in, bool *skipped, uint32_t first, uint32_t last) {
    if (first <= last && last < in->count)
        memset(skipped + first, true, last - first + 1);
}

void mt_mark_null_check(const mt_inquiry *in, bool *skipped, uint32_t message) {
    uint32_t call = mt_taker(in, message);
    if (!mt_calls(in, call, nullptr, nullptr))
        return;
    skipped[message] = skipped[call] = true;
    uint32_t made = mt_pusher(in, call, 0);
    if (mt_op(in, made) != OP_NEW || mt_op(in, call + 1) != OP_ATHROW)
        return;
    uint32_t test = made - 1 - (mt_op(in, made - 1) == OP_POP);
    if (mt_op(in, test) == OP_IFNONNULL)
        mt_mark_range(in, skipped, mt_is_load(mt_op(in, test - 1)) ? test - 1 : test, call + 1);
}
