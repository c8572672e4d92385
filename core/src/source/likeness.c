#include "source/likeness.h"

#include "base/json.h"

#include <stdlib.h>

/* A pair is worth more than the names that two others share. */
enum { POSSIBLE = 2, ALIKE = 6 };

static bool is_unboxing(const mt_instruction *call) {
    return mt_begins(call->constant->owner, "java/lang/") && mt_ends(call->constant->name, "Value") &&
           mt_begins(call->constant->descriptor, "()");
}

static bool is_conversion(const mt_instruction *instruction) {
    int op = instruction->op;
    if (mt_is_call(op))
        return is_unboxing(instruction) ||
               (mt_begins(instruction->constant->owner, "java/lang/") &&
                mt_same(instruction->constant->name, "valueOf") && instruction->constant->descriptor[2] == ')' &&
                !mt_ends(instruction->constant->owner, "String"));
    return op == OP_CHECKCAST || (op >= OP_I2L && op <= OP_I2S);
}

/* The instruction behind an operand, past conversions; MT_NOWHERE if there is no such one. */
static uint32_t maker_of(const mt_scope *scope, uint32_t at, uint32_t operand) {
    if (operand >= scope->steps[at].operand_count)
        return MT_NOWHERE;
    uint32_t maker = scope->steps[at].operands[operand]->producer;
    while (maker < at && is_conversion(&scope->instructions[maker]) && scope->steps[maker].operand_count) {
        at = maker;
        maker = scope->steps[at].operands[0]->producer;
    }
    return maker;
}

static const mt_node *plain(const mt_node *node) {
    while (node->kind == MT_NODE_PARENTHESES || node->kind == MT_NODE_CAST ||
           (node->last && mt_same(node->type, "value_argument")))
        node = node->last;
    return node;
}

static bool is_called(const mt_syntax *syntax, const mt_node *node, const char *name) {
    if (node->kind == MT_NODE_CALL)
        node = mt_called_name_node(node);
    else if (node->kind == MT_NODE_MEMBER)
        node = node->last;
    return node && node->kind == MT_NODE_NAME && mt_node_says(syntax, node, name);
}

/* Strings are compared where JSON has their escapes, which are nearly all that are in use. */
static bool has_value(const mt_syntax *syntax, const mt_node *node, const char *value) {
    const char *text = mt_node_text(syntax, node);
    if (node->kind == MT_NODE_BOOLEAN)
        return mt_same(value, *text == 't' ? "1" : "0");
    if (node->kind == MT_NODE_STRING || node->kind == MT_NODE_CHARACTER) {
        const char *quoted = mt_format(syntax->arena, "\"%.*s\"", (int)strlen(text) - 2, text + 1);
        const char *said = mt_same(text, "'\"'") ? "\""
                           : mt_same(text, "'\\''")
                               ? "'"
                               : cJSON_GetStringValue(mt_json_own(syntax->arena, cJSON_Parse(quoted)));
        if (node->kind == MT_NODE_STRING)
            return *value == '"' && mt_same(said, value + 1);
        return said && *value != '"' && strlen(said) <= 1 && *said == strtol(value, nullptr, 10);
    }
    const char *digits = mt_join(syntax->arena, mt_split(syntax->arena, text, '_'), "");
    bool is_binary = digits[0] == '0' && (digits[1] | ' ') == 'b';
    uint64_t number = is_binary ? strtoull(digits + 2, nullptr, 2) : strtoull(digits, nullptr, 0);
    int64_t wanted = strtoll(value, nullptr, 10);
    return *value != '"' && ((int64_t)number == wanted || (number <= UINT32_MAX && (int32_t)number == wanted));
}

static int likeness_of_constant(const mt_syntax *syntax, const mt_node *node, const char *value) {
    if (mt_same(node->operator, "-") && node->kind == MT_NODE_UNARY && node->last->kind == MT_NODE_NUMBER)
        return *value == '-' && has_value(syntax, node->last, value + 1) ? ALIKE : 0;
    return node->kind < MT_NODE_NUMBER ? POSSIBLE : has_value(syntax, node, value) ? ALIKE : 0;
}

static bool is_made_by(const mt_scope *scope, uint32_t maker, const mt_syntax *syntax, const mt_node *node) {
    node = plain(node);
    if (maker == MT_NOWHERE)
        return node->kind == MT_NODE_TERNARY || mt_is_comparison(node) || mt_is_connector(node) || mt_is_not(node);
    const mt_instruction *instruction = &scope->instructions[maker];
    const mt_site *site = &scope->sites[maker];
    if (mt_is_load(instruction->op)) {
        const mt_variable *variable = mt_variable_of(scope, maker);
        return variable && mt_node_says(syntax, node, variable->name->name);
    }
    if (site->kind == MT_SITE_CALL)
        return node->kind == MT_NODE_CALL && is_called(syntax, node, site->original);
    if (site->kind == MT_SITE_CONSTANT)
        return node->kind >= MT_NODE_NUMBER && node->kind <= MT_NODE_BOOLEAN && has_value(syntax, node, site->original);
    if (site->kind == MT_SITE_BINARY)
        return mt_same(node->operator, site->original);
    if (instruction->op == OP_GETFIELD || instruction->op == OP_GETSTATIC)
        return is_called(syntax, node, instruction->constant->name);
    if (instruction->op == OP_ARRAYLENGTH)
        return node->kind == MT_NODE_MEMBER && is_called(syntax, node, "length");
    return instruction->op >= OP_IALOAD && instruction->op <= OP_SALOAD && node->kind == MT_NODE_INDEX;
}

static int shared_operands(const mt_scope *scope, uint32_t at, const mt_syntax *syntax, const mt_node *node) {
    uint32_t left = maker_of(scope, at, 0);
    if (left != MT_NOWHERE && scope->instructions[left].op >= OP_LCMP && scope->instructions[left].op <= OP_DCMPG)
        left = maker_of(scope, at = left, 0);
    return is_made_by(scope, left, syntax, node->first) + is_made_by(scope, maker_of(scope, at, 1), syntax, node->last);
}

const char *mt_opposite_relation(const char *relation) {
    for (int outcomes = MT_LESS; outcomes < MT_ANY_OUTCOME; outcomes++)
        if (mt_same(relation, mt_relation(outcomes)))
            return mt_relation(outcomes ^ MT_ANY_OUTCOME);
    return mt_same(relation, "===") ? "!==" : mt_same(relation, "!==") ? "===" : nullptr;
}

static int sense_of_relation(const char *in_code, const mt_node *node) {
    char written[3] = {node->operator[0], node->operator[1], 0}; /* === is == */
    return mt_same(in_code, written) ? 1 : mt_same(in_code, mt_opposite_relation(written)) ? -1 : 0;
}

static bool is_zero(const mt_syntax *syntax, const mt_node *node) {
    node = plain(node);
    return node->kind != MT_NODE_NULL && node->kind != MT_NODE_STRING && node->kind != MT_NODE_CALL &&
           likeness_of_constant(syntax, node, "0");
}

static int sense_of_comparison(const mt_scope *scope, uint32_t at, const mt_syntax *syntax, const mt_node *node) {
    const char *original = scope->sites[at].original;
    bool has_null = plain(node->last)->kind == MT_NODE_NULL || plain(node->first)->kind == MT_NODE_NULL;
    if (mt_ends(original, " null"))
        return has_null ? sense_of_relation(*original == '=' ? "==" : "!=", node) : 0;
    if (mt_opposite_relation(original))
        return has_null && scope->instructions[at].op < OP_IF_ACMPEQ ? 0 : sense_of_relation(original, node);
    uint32_t maker = maker_of(scope, at, 0);
    if (has_null)
        return 0;
    if (syntax->is_kotlin && maker != MT_NOWHERE && mt_same(scope->sites[maker].original, "areEqual"))
        return sense_of_relation(*original ? "!=" : "==", node);
    /* Kotlin tests `x?.y == true` as it tests `y`. */
    if (syntax->is_kotlin && plain(node->last)->kind == MT_NODE_BOOLEAN)
        return 0;
    return is_zero(syntax, node->last) ? sense_of_relation(*original ? "==" : "!=", node) : 0;
}

int mt_sense_of(const mt_scope *scope, uint32_t at, const mt_syntax *syntax, const mt_node *condition) {
    const char *original = scope->sites[at].original;
    if (mt_is_comparison(condition))
        return sense_of_comparison(scope, at, syntax, condition);
    if (mt_opposite_relation(original) || mt_ends(original, " null"))
        return 0;
    int sense = *original ? -1 : 1;
    uint32_t maker = maker_of(scope, at, 0);
    const char *called =
        maker != MT_NOWHERE && scope->sites[maker].kind == MT_SITE_CALL ? scope->sites[maker].original : nullptr;
    const mt_node *node = plain(condition);
    if (node->kind == MT_NODE_TEST) {
        bool is_direct = maker != MT_NOWHERE &&
                         (scope->instructions[maker].op == OP_INSTANCEOF || (called && mt_begins(called, "contains")));
        return *node->operator == '!' ? (is_direct ? -sense : 0) : called && !is_direct ? 0 : sense;
    }
    if (!called || node->kind == MT_NODE_ASSIGNMENT)
        return sense;
    if (node->kind == MT_NODE_CALL)
        return is_called(syntax, node, called) || mt_same(called, "invoke") ? sense : 0;
    return syntax->is_kotlin && (mt_begins(called, "get") || is_called(syntax, node, called)) ? sense : 0;
}

static bool is_discarded(const mt_scope *scope, uint32_t at) {
    return !scope->steps[at].result || scope->instructions[at + 1].op == OP_POP ||
           scope->instructions[at + 1].op == OP_POP2;
}

const char *mt_kotlin_name(const mt_syntax *syntax, const char *method) {
    static const char *const names[][2] = {{"min", "minOf"},
                                           {"max", "maxOf"},
                                           {"remove", "removeAt"},
                                           {"toUpperCase", "uppercase"},
                                           {"toLowerCase", "lowercase"}};
    for (size_t i = 0; syntax->is_kotlin && i < sizeof names / sizeof *names; i++)
        if (mt_same(method, names[i][0]))
            return names[i][1];
    return method;
}

static int likeness_of_call(const mt_scope *scope, uint32_t at, const mt_syntax *syntax, const mt_node *node) {
    const char *name = scope->sites[at].original, *owner = scope->instructions[at].constant->owner;
    if (*name == '<') {
        const mt_node *type = node->kind == MT_NODE_NEW ? mt_child_named(node, "type") : mt_called_name_node(node);
        const char *written = type ? mt_node_text(syntax, type) : "?";
        const char *last_part = strrchr(written = mt_copy(syntax->arena, written, strcspn(written, "<")), '.');
        bool makes_one = node->kind == MT_NODE_NEW || syntax->is_kotlin;
        return makes_one && mt_ends(owner, last_part ? last_part + 1 : written) ? ALIKE : 0;
    }
    /* Kotlin adds a suffix to the name of an internal function. */
    if (syntax->is_kotlin && *name != '$')
        name = mt_copy(syntax->arena, name, strcspn(name, "$-"));
    if (node->kind != MT_NODE_CALL)
        return 0;
    if (!is_called(syntax, node, name) && !is_called(syntax, node, mt_kotlin_name(syntax, name)))
        return syntax->is_kotlin && mt_same(name, "invoke") && node->first->kind == MT_NODE_NAME ? POSSIBLE : 0;
    const mt_node *arguments = mt_child_of_kind(node, MT_NODE_ARGUMENTS);
    uint32_t last_maker = maker_of(scope, at, scope->steps[at].operand_count - 1);
    return ALIKE + 2 * (is_discarded(scope, at) == mt_stands_alone(syntax, node)) +
           (arguments && arguments->last && is_made_by(scope, last_maker, syntax, arguments->last));
}

/* Kotlin sets a property through a method. */
static bool is_setter_of(const mt_syntax *syntax, const mt_node *target, const char *method) {
    if (!syntax->is_kotlin || !mt_begins(method, "set"))
        return false;
    if (!method[3])
        return target->kind == MT_NODE_INDEX;
    return is_called(syntax, target, mt_format(syntax->arena, "%c%s", method[3] | ' ', method + 4)) ||
           is_called(syntax, target, mt_format(syntax->arena, "is%s", method + 3));
}

static int likeness_of_store(const mt_site *site, const mt_syntax *syntax, const mt_node *assignment) {
    const mt_node *target = plain(assignment->first);
    if (site->kind == MT_SITE_CALL)
        return is_setter_of(syntax, target, site->original) ? ALIKE : 0;
    if (site->kind == MT_SITE_FIELD_WRITE)
        return is_called(syntax, target, site->original) ||
                       (syntax->is_kotlin && target->kind == MT_NODE_NAME &&
                        (mt_same(site->original, "element") || is_called(syntax, target, "field")))
                   ? ALIKE
                   : 0;
    if (site->kind != MT_SITE_STORE || target->kind != MT_NODE_NAME)
        return 0;
    return !*site->original ? POSSIBLE : is_called(syntax, target, site->original) ? ALIKE : 0;
}

static int likeness_of_arithmetic(const mt_scope *scope, uint32_t at, const mt_syntax *syntax, const mt_node *node) {
    const mt_site *site = &scope->sites[at];
    bool assigns = node->kind == MT_NODE_UPDATE || node->kind == MT_NODE_ASSIGNMENT;
    if (site->kind == MT_SITE_INCREMENT) {
        const mt_variable *variable = mt_variable_of(scope, at);
        if (!assigns || !strchr("+-", *node->operator) || plain(node->first)->kind != MT_NODE_NAME ||
            (node->kind == MT_NODE_UPDATE && !mt_same(node->operator, site->original)))
            return 0;
        return !variable || is_called(syntax, plain(node->first), variable->name->name) ? ALIKE + 2 : 0;
    }
    const char *written = node->kind == MT_NODE_UNARY ? "^" : node->operator;
    size_t size = strlen(written) - assigns;
    bool adds_minus_one = syntax->is_kotlin && mt_same(written, "--") && mt_same(site->original, "+");
    bool is_same = site->kind == MT_SITE_BINARY && strncmp(written, site->original, size) == 0 && !site->original[size];
    return is_same || adds_minus_one ? ALIKE + shared_operands(scope, at, syntax, node) : 0;
}

int mt_likeness(const mt_scope *scope, uint32_t at, const mt_syntax *syntax, const mt_spot *spot) {
    const mt_site *site = &scope->sites[at];
    const mt_node *node = spot->node;
    if (scope->origins[at].line < spot->first_line ||
        scope->origins[at].line > node->last_line + (spot->kind == MT_SITE_RETURN))
        return 0;
    if (spot->kind == MT_SITE_STORE)
        return likeness_of_store(site, syntax, node);
    if (spot->kind != (site->kind == MT_SITE_INCREMENT ? MT_SITE_BINARY : site->kind))
        return 0;
    switch (spot->kind) {
    case MT_SITE_CONDITION:
        if (!mt_sense_of(scope, at, syntax, node))
            return 0;
        return ALIKE + (mt_is_comparison(node) ? shared_operands(scope, at, syntax, node)
                                               : is_made_by(scope, maker_of(scope, at, 0), syntax, node));
    case MT_SITE_BINARY:
        return likeness_of_arithmetic(scope, at, syntax, node);
    case MT_SITE_CALL:
        return likeness_of_call(scope, at, syntax, node);
    case MT_SITE_CONSTANT:
        return likeness_of_constant(syntax, node, site->original);
    case MT_SITE_RETURN:
        return ALIKE + is_made_by(scope, maker_of(scope, at, 0), syntax, node);
    default:
        return ALIKE;
    }
}
