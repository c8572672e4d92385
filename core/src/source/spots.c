#include "source/spots.h"

#include "classfile/names.h"

#include <ctype.h>

typedef struct {
    const mt_syntax *syntax;
    mt_bodies *bodies;
    mt_body *body; /* nullptr outside methods and lambdas */
    uint32_t statement_line;
    bool is_folded; /* inside a constant expression */
} context;

static void walk(context in, const mt_node *node, bool decides);

static void add(context in, mt_site_kind kind, const mt_node *node) {
    if (in.body)
        MT_PUSH(in.syntax->arena, in.body->spots, (mt_spot){kind, node, in.statement_line});
}

static bool is_named_like_constant(const mt_syntax *syntax, const mt_node *node) {
    if (node->kind == MT_NODE_MEMBER)
        node = node->last;
    for (uint32_t at = node->start; at < node->end && node->kind == MT_NODE_NAME; at++)
        if (islower((unsigned char)syntax->text[at]))
            return false;
    return node->kind == MT_NODE_NAME;
}

static bool looks_constant(const mt_syntax *syntax, const mt_node *node) {
    switch (node->kind) {
    case MT_NODE_PARENTHESES:
    case MT_NODE_CAST:
    case MT_NODE_UNARY:
        return looks_constant(syntax, node->last);
    case MT_NODE_BINARY:
        return !mt_is_comparison(node) && looks_constant(syntax, node->last) && looks_constant(syntax, node->first);
    default:
        return (node->kind >= MT_NODE_NUMBER && node->kind <= MT_NODE_BOOLEAN) || is_named_like_constant(syntax, node);
    }
}

static bool joins_strings(const mt_node *node) {
    for (node = mt_without_parentheses(node); node->kind == MT_NODE_BINARY || node->kind == MT_NODE_ASSIGNMENT;
         node = mt_without_parentheses(node->first)) {
        if (*node->operator != '+')
            return false;
        if (mt_without_parentheses(node->last)->kind == MT_NODE_STRING)
            return true;
    }
    return node->kind == MT_NODE_STRING;
}

/* The expression whose value a function or lambda gives without saying `return`, or nullptr. */
static const mt_node *result_of(const mt_node *body) {
    const mt_node *last = body->last;
    if (last && mt_same(last->type, "function_body"))
        last = last->last;
    else if (body->kind != MT_NODE_LAMBDA)
        return nullptr;
    return last && last->kind != MT_NODE_BLOCK && last->kind != MT_NODE_RETURN && last->kind != MT_NODE_THROW ? last
                                                                                                              : nullptr;
}

static void walk_body(context outer, const mt_node *node) {
    mt_body body = {.node = node};
    context in = {outer.syntax, outer.bodies, &body, node->line, false};
    MT_EACH_CHILD(child, node)
    if (!mt_same(child->type, "function_value_parameters")) /* default values are compiled elsewhere */
        walk(in, child, false);
    /* Kotlin may inline a lambda. */
    if (in.syntax->is_kotlin && node->kind == MT_NODE_LAMBDA && outer.body)
        MT_EACH (spot, body.spots)
            MT_PUSH(in.syntax->arena, outer.body->spots, *spot);
    if (result_of(node))
        add(in, MT_SITE_RETURN, result_of(node));
    if (!node->is_damaged)
        MT_PUSH(in.syntax->arena, *in.bodies, body);
}

static bool is_when_without_subject(const mt_node *node) {
    return mt_same(node->type, "when_expression") && !mt_same(node->first->type, "when_subject");
}

/* Whether the child is compiled to jumps rather than to a value. */
static bool child_decides(const mt_node *node, const mt_node *child, bool decides) {
    switch (node->kind) {
    case MT_NODE_PARENTHESES:
        return decides;
    case MT_NODE_TERNARY:
        return decides || child == node->first;
    case MT_NODE_GUARD:
    case MT_NODE_ASSERT:
        return child == node->first;
    case MT_NODE_IF:
    case MT_NODE_LOOP:
        return mt_same(child->field, "condition");
    case MT_NODE_OTHER:
        return mt_same(child->field, "condition") && node->parent && is_when_without_subject(node->parent);
    default:
        return mt_is_not(node) || mt_is_connector(node);
    }
}

/* A loop's update is compiled after its body. */
static void walk_children(context in, const mt_node *node, bool decides) {
    MT_EACH_CHILD(child, node) {
        bool is_mere_name =
            child->kind == MT_NODE_NAME && (node->kind == MT_NODE_MEMBER || mt_same(child->field, "name"));
        if (!is_mere_name && !mt_same(child->field, "update"))
            walk(in, child, child_decides(node, child, decides));
    }
    if (node->kind == MT_NODE_LOOP)
        MT_EACH_CHILD(child, node)
    if (mt_same(child->field, "update"))
        walk(in, child, false);
}

static void add_operation(context in, const mt_node *node) {
    switch (node->kind) {
    case MT_NODE_BINARY:
        if (*node->operator && !mt_is_comparison(node) && !mt_is_connector(node) && !joins_strings(node))
            add(in, MT_SITE_BINARY, node);
        break;
    case MT_NODE_UNARY:
        if (mt_same(node->operator, "~"))
            add(in, MT_SITE_BINARY, node);
        else if (mt_same(node->operator, "-") && node->last->kind != MT_NODE_NUMBER)
            add(in, MT_SITE_NEGATION, node);
        break;
    case MT_NODE_UPDATE:
    case MT_NODE_ASSIGNMENT:
        if (*node->operator != '=' && !joins_strings(node))
            add(in, MT_SITE_BINARY, node);
        add(in, MT_SITE_STORE, node);
        break;
    case MT_NODE_CALL:
    case MT_NODE_NEW:
        if (node->parent->kind != MT_NODE_CALL || node->parent->first != node || *node->field)
            add(in, MT_SITE_CALL, node);
        break;
    case MT_NODE_RETURN:
        if (node->last && !mt_same(node->last->field, "label"))
            add(in, MT_SITE_RETURN, node->last);
        break;
    case MT_NODE_THROW:
        add(in, MT_SITE_THROW, node);
        break;
    default:
        break;
    }
}

static bool is_condition(const mt_node *node, bool decides) {
    if (node->kind == MT_NODE_PARENTHESES || node->kind == MT_NODE_TERNARY || node->kind == MT_NODE_BOOLEAN ||
        mt_is_not(node) || mt_is_connector(node))
        return false;
    return decides || mt_is_comparison(node) ||
           (node->kind == MT_NODE_TEST && (*node->operator == '!' || mt_child_named(node, "name")));
}

/* Kotlin inlines these, and so tests their argument once more. */
static bool is_required(const mt_syntax *syntax, const mt_node *node) {
    if (!mt_same(node->type, "value_argument") || node->parent->first != node ||
        node->parent->parent->kind != MT_NODE_CALL)
        return false;
    const mt_node *callee = node->parent->parent->first;
    return mt_node_says(syntax, callee, "require") || mt_node_says(syntax, callee, "check");
}

static bool is_statement(const mt_node *node) {
    const mt_node *parent = node->parent;
    return mt_ends(node->type, "_statement") || mt_same(node->type, "when_entry") ||
           (parent && (parent->kind == MT_NODE_BLOCK || mt_same(parent->type, "lambda_literal")));
}

static void walk(context in, const mt_node *node, bool decides) {
    if (node->kind == MT_NODE_FUNCTION || node->kind == MT_NODE_LAMBDA) {
        walk_body(in, node);
        return;
    }
    if (node->kind == MT_NODE_CLASS_BODY)
        in.body = nullptr;
    if (is_statement(node))
        in.statement_line = node->line;
    bool is_constant = !in.is_folded && node->kind != MT_NODE_PARENTHESES && node->kind != MT_NODE_CAST &&
                       looks_constant(in.syntax, node);
    in.is_folded = in.is_folded || is_constant;
    walk_children(in, node, decides);
    if (is_constant)
        add(in, MT_SITE_CONSTANT, node);
    add_operation(in, node);
    if (is_condition(node, decides) || is_required(in.syntax, node))
        add(in, MT_SITE_CONDITION, node);
}

mt_bodies mt_find_bodies(const mt_syntax *syntax) {
    mt_bodies bodies = {0};
    walk((context){.syntax = syntax, .bodies = &bodies}, syntax->root, false);
    return bodies;
}
