#include "mutants/methods.h"

/* javac and ecj: lambda$total$0, lambda$0. Kotlin: total$lambda$0, total$lambda-0. */
bool mt_is_lambda(const mt_member *method) {
    return mt_begins(method->name, "lambda$") || strstr(method->name, "$lambda$") || strstr(method->name, "$lambda-");
}

static bool makes(const mt_class *cls, const mt_member *method, const mt_member *lambda) {
    for (uint32_t at = 0; method->code && at < method->code->count; at++) {
        const mt_instruction *instruction = &method->code->instructions[at];
        if (instruction->op == OP_INVOKEDYNAMIC)
            MT_EACH (argument, cls->bootstraps.items[instruction->constant->bootstrap].arguments)
                if ((*argument)->tag == MT_CONST_HANDLE && mt_same((*argument)->name, lambda->name))
                    return true;
    }
    return false;
}

const mt_member *mt_lambda_creator(const mt_class *cls, const mt_member *lambda) {
    MT_EACH (method, cls->methods)
        if (method != lambda && !mt_same(method->name, "$deserializeLambda$") && makes(cls, method, lambda))
            return method;
    return nullptr;
}

const mt_member *mt_written_in(const mt_class *cls, const mt_member *method) {
    enum { DEEPEST_LAMBDA = 32 };
    for (int depth = 0; depth < DEEPEST_LAMBDA && mt_is_lambda(method); depth++) {
        const mt_member *creator = mt_lambda_creator(cls, method);
        if (!creator)
            break;
        method = creator;
    }
    return method;
}

/* For debuggers, an inline function has a variable named after itself that spans its body. */
bool mt_is_kotlin_inline(const mt_member *method) {
    static const char marker[] = "$i$f$";
    if (method->code)
        MT_EACH (variable, method->code->variables)
            if (mt_begins(variable->name->name, marker) && variable->end == method->code->count &&
                mt_same(variable->name->name + strlen(marker), method->name))
                return true;
    return false;
}

static bool is_given_to_enums(const mt_class *cls, const mt_member *method) {
    if (!(cls->access & MT_ACC_ENUM) || !(method->access & MT_ACC_STATIC))
        return false;
    return (mt_among(method->name, "values getEntries") && mt_begins(method->descriptor, "()") &&
            (mt_same(method->name, "values") || mt_is_kotlin(cls))) ||
           (mt_same(method->name, "valueOf") && mt_begins(method->descriptor, "(Ljava/lang/String;)"));
}

static bool is_given_to_records(const mt_class *cls, const mt_member *method) {
    enum { LONGEST = 4 };
    for (uint32_t at = 0; at < method->code->count && method->code->count <= LONGEST; at++) {
        const mt_instruction *instruction = &method->code->instructions[at];
        if (instruction->op == OP_INVOKEDYNAMIC &&
            mt_same(cls->bootstraps.items[instruction->constant->bootstrap].method->owner,
                    "java/lang/runtime/ObjectMethods"))
            return true;
    }
    return false;
}

/* Kotlin hides some hand-written bodies from Java by calling them synthetic. */
static bool is_written_by_hand(const mt_member *method) {
    if (mt_ends(method->name, "$$forInline"))
        return false; /* a suspending inline function's second body, which only the compiler reads */
    return !(method->access & MT_ACC_SYNTHETIC) || mt_is_lambda(method) || mt_is_kotlin_inline(method) ||
           mt_ends(method->name, "$suspendImpl");
}

bool mt_is_mutable(const mt_class *cls, const mt_member *method) {
    return method->code && *method->name != '<' && !(method->access & MT_ACC_BRIDGE) && is_written_by_hand(method) &&
           !is_given_to_enums(cls, method) && !is_given_to_records(cls, method);
}
