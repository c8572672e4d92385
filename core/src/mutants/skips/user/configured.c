/* The `skip`, `mutate` and `output` rules of mutastic.yaml. */
#include "base/glob.h"
#include "mutants/skips/user/wish.h"

static mt_rules rules_of(const mt_inquiry *in) {
    return in->scope->classes->job->modules.items[in->scope->unit->module].rules;
}

/* Kotlin adds to the names of internal functions, and of those with defaults or value classes: total$shop, total-x1. */
static bool names_member(const mt_inquiry *in, const char *glob, const char *class_name, const char *method) {
    const char *dotted = mt_dotted(in->arena, class_name);
    size_t length = strcspn(method, "$-");
    return mt_glob_matches_member(glob, dotted, mt_to_utf8(in->arena, method)) ||
           (in->is_kotlin && length && method[length] &&
            mt_glob_matches_member(glob, dotted, mt_to_utf8(in->arena, mt_copy(in->arena, method, length))));
}

static bool names_method(const mt_inquiry *in, const char *glob) {
    MT_EACH (enclosure, in->enclosures)
        if (enclosure->method && names_member(in, glob, enclosure->cls->name, enclosure->method->name))
            return true;
    return false;
}

/* A rule for a method is narrower than any for a class; then, the one that spells out more. */
static size_t narrowness(const char *glob) {
    size_t spelt = strchr(glob, '#') ? SIZE_MAX / 2 : 0;
    for (; *glob; glob++)
        spelt += *glob != '*' && *glob != '?';
    return spelt;
}

mt_wish mt_configured_wish(const mt_inquiry *in) {
    const mt_rule *best = nullptr;
    mt_rules rules = rules_of(in);
    MT_EACH (rule, rules) {
        if (rule->kind == MT_RULE_OUTPUT) {
            for (uint32_t at = 0; at < in->count && !rule->matched; at++)
                if (mt_is_call(in->code[at].op))
                    mt_is_configured_output(in, at);
        } else if (names_method(in, rule->glob)) {
            rule->matched = true;
            best = best && narrowness(best->glob) > narrowness(rule->glob) ? best : rule;
        }
    }
    if (!best)
        return (mt_wish){0};
    return (mt_wish){best->kind == MT_RULE_SKIP ? MT_WISH_SKIP : MT_WISH_MUTATE, "rule", best->reason};
}

/* A rule may name the class in the call, or a type above it that declares the method. */
static bool names_called(const mt_inquiry *in, const char *glob, const char *owner, const mt_constant *called,
                         int *types_left) {
    const mt_class *cls = mt_find_class(in->scope->classes, owner);
    bool may_declare = owner == called->owner || !cls || mt_find_member(cls->methods, called->name, nullptr);
    if (may_declare && names_member(in, glob, owner, called->name))
        return true;
    if (!cls || --*types_left < 0)
        return false;
    MT_EACH (interface, cls->interfaces)
        if (names_called(in, glob, *interface, called, types_left))
            return true;
    return cls->super_name && names_called(in, glob, cls->super_name, called, types_left);
}

bool mt_is_configured_output(const mt_inquiry *in, uint32_t call) {
    const mt_constant *called = in->code[call].constant;
    mt_rules rules = rules_of(in);
    bool is_output = false;
    MT_EACH (rule, rules) {
        int types_left = MT_DEEPEST_HIERARCHY;
        if (rule->kind == MT_RULE_OUTPUT && *called->name != '<' &&
            names_called(in, rule->glob, called->owner, called, &types_left))
            is_output = rule->matched = true;
    }
    return is_output;
}
