/* The methods and classes that a method is written in, as far as class files tell. */
#include "mutants/methods.h"
#include "mutants/skips/analysis/inquiry.h"

static bool calls(const mt_member *caller, const mt_member *method) {
    for (uint32_t at = 0; caller->code && at < caller->code->count; at++) {
        const mt_instruction *each = &caller->code->instructions[at];
        if (mt_is_call(each->op) && mt_same(each->constant->name, method->name) &&
            mt_same(each->constant->descriptor, method->descriptor))
            return true;
    }
    return false;
}

/* Kotlin moves a local function of `total` to total$name, and the body of an open suspend one to total$suspendImpl. */
static const mt_member *kotlin_host(const mt_class *cls, const mt_member *method) {
    const char *dollar = strrchr(method->name, '$');
    const mt_member *namesake = nullptr;
    size_t length = dollar && mt_is_kotlin(cls) ? dollar - method->name : 0;
    MT_EACH (host, cls->methods) {
        if (!length || strncmp(host->name, method->name, length) != 0 || host->name[length])
            continue;
        if (calls(host, method))
            return host;
        namesake = host;
    }
    return method->access & MT_ACC_PRIVATE ? namesake : nullptr;
}

static void add_methods(mt_inquiry *in, const mt_class *cls, const mt_member *method) {
    while (method && in->enclosures.count < MT_DEEPEST_HIERARCHY) {
        MT_PUSH(in->arena, in->enclosures, (mt_enclosure){cls, method});
        if (mt_is_lambda(method)) {
            method = mt_lambda_creator(cls, method);
        } else if (in->is_kotlin && mt_among(mt_copy(in->arena, method->name, strnlen(method->name, 3)), "get set") &&
                   !strchr(method->name, '$')) {
            /* The annotations of a property are kept on a method of their own. */
            method = mt_find_member(cls->methods, mt_format(in->arena, "get%s$annotations", method->name + 3), nullptr);
        } else {
            method = in->is_kotlin && strchr(method->name, '$') ? kotlin_host(cls, method) : nullptr;
        }
    }
}

void mt_find_enclosures(mt_inquiry *in) {
    const mt_class *cls = in->scope->cls;
    const mt_member *method = in->scope->method;
    for (int depth = 0; cls && depth < MT_DEEPEST_HIERARCHY; depth++) {
        add_methods(in, cls, method);
        MT_PUSH(in->arena, in->enclosures, (mt_enclosure){cls, nullptr});
        const mt_constant *outer = cls->outer_method;
        cls = mt_find_class(in->scope->classes, cls->outer_name);
        method = cls && outer ? mt_find_member(cls->methods, outer->name, outer->descriptor) : nullptr;
    }
}
