/* Methods that Kotlin writes to pass a call on: for `by`, @JvmOverloads, @JvmStatic, an interface's default methods,
 * an open suspend function and a reference such as ::total. */
#include "mutants/skips/skip.h"

static bool passes_on(const mt_inquiry *in, uint32_t at) {
    const mt_constant *called = in->code[at].constant;
    const char *name = in->scope->method->name;
    if (mt_ends(called->name, "$suspendImpl") || mt_ends(called->name, "$jd"))
        return mt_begins(called->name, name) || mt_ends(in->scope->cls->name, "$DefaultImpls");
    if (mt_same(called->name, name) || mt_same(called->name, mt_format(in->arena, "%s$default", name)))
        return !in->code[at].line || mt_ends(called->owner, "$DefaultImpls");
    return false;
}

static bool is_delegated_property(const mt_inquiry *in) {
    const char *name = in->scope->method->name;
    if (!mt_begins(name, "get") && !mt_begins(name, "set") && !mt_begins(name, "is"))
        return false;
    for (uint32_t at = 0; at < in->count; at++)
        if (mt_ends(mt_field_read(in, at), "$delegate"))
            return true;
    return false;
}

static bool covers(mt_inquiry *in) {
    const mt_class *cls = in->scope->cls;
    if (!in->is_kotlin || !cls->source_file)
        return false;
    if (!in->scope->origins[0].line || is_delegated_property(in) ||
        (cls->super_name && mt_begins(cls->super_name, "kotlin/jvm/internal/") && strstr(cls->super_name, "Reference")))
        return true;
    uint32_t forwarded = 0;
    for (uint32_t at = 0; at < in->count; at++) {
        int op = in->code[at].op;
        if (mt_is_call(op) && passes_on(in, at))
            forwarded++;
        else if (!mt_is_load(op) && !mt_is_return(op) && op != OP_LDC && op != OP_GETSTATIC && op != OP_CHECKCAST &&
                 !mt_calls(in, at, "kotlin/jvm/internal/Intrinsics", nullptr))
            return false;
    }
    return forwarded == 1;
}

const mt_skip_rule mt_skip_forwarder = {MT_SKIP_GENERATED, "forwarder", "Kotlin wrote it to pass the call on",
                                        .covers = covers};
