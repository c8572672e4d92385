#include "mutants/skips/analysis/callers.h"

static bool names_method(const mt_constant *constant, const mt_class *cls, const mt_member *method) {
    return mt_same(constant->name, method->name) && mt_same(constant->owner, cls->name) &&
           mt_same(constant->descriptor, method->descriptor);
}

bool mt_add_calls_in(mt_call_list *calls, mt_arena *arena, const mt_unit *unit, const mt_class *cls,
                     const mt_member *called) {
    bool is_named = false;
    for (uint32_t i = 1; i < unit->cls->pool_count; i++) {
        if (!names_method(&unit->cls->pool[i], cls, called))
            continue;
        if (unit->cls->pool[i].tag == MT_CONST_HANDLE)
            return false;
        is_named = true;
    }
    MT_EACH (method, unit->cls->methods)
        for (uint32_t at = 0; is_named && method->code && at < method->code->count; at++)
            if (mt_is_call(method->code->instructions[at].op) &&
                names_method(method->code->instructions[at].constant, cls, called))
                MT_PUSH(arena, *calls, (mt_call){unit, method, at});
    return true;
}

/* The classes that may call it directly are those of its nest, which the outermost one names in its pool. */
mt_call_list mt_find_calls(const mt_inquiry *in) {
    const mt_class *outermost = in->enclosures.items[in->enclosures.count - 1].cls;
    mt_call_list calls = {0};
    if (!(in->scope->method->access & MT_ACC_PRIVATE) || outermost->outer_name)
        return calls;
    for (uint32_t i = 1; i < outermost->pool_count; i++) {
        const mt_constant *named = &outermost->pool[i];
        if (named->tag != MT_CONST_CLASS || !mt_begins(named->name, outermost->name))
            continue;
        const mt_unit *unit = mt_find_unit(in->scope->classes, named->name);
        if (unit && !mt_add_calls_in(&calls, in->arena, unit, in->scope->cls, in->scope->method))
            return (mt_call_list){0};
    }
    return calls;
}
