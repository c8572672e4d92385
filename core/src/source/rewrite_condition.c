/* Conditions, and the && and || between them. */
#include "source/likeness.h"
#include "source/rewrite.h"

/* The `!` that stands right before the condition, or nullptr. */
static const mt_node *not_before(const mt_node *condition) {
    const mt_node *around = mt_with_parentheses(condition)->parent;
    return mt_is_not(around) ? around : nullptr;
}

static bool is_part_of_condition(const mt_node *node) {
    return node->kind == MT_NODE_PARENTHESES || mt_is_not(node) || mt_is_connector(node);
}

/* Java refuses code that a loop's constant condition makes unreachable. */
static bool alone_decides_loop(const mt_node *node) {
    while (node->parent->kind == MT_NODE_PARENTHESES || mt_is_not(node->parent))
        node = node->parent;
    return node->parent->kind == MT_NODE_LOOP;
}

static mt_rewriting always(const mt_origin_of_mutant *origin, bool agrees) {
    const mt_syntax *syntax = origin->syntax;
    const mt_node *node = origin->node, *negation = not_before(node);
    bool holds = mt_same(origin->mutant->site.replacement, "true") == agrees;
    bool binds = node->kind == MT_NODE_TEST && (syntax->is_kotlin || node->first->next != node->last);
    if (negation) {
        node = negation;
        holds = !holds;
    }
    const char *text = mt_node_text(syntax, node), *value = holds ? "true" : "false";
    /* The mutant still evaluates it. */
    if (mt_has_effects(syntax, node) || (!syntax->is_kotlin && (binds || alone_decides_loop(node)))) {
        bool fits_as_it_is = mt_is_connector(node->parent) && (*node->parent->operator == '|' || !holds);
        value = mt_format(syntax->arena, "%s %s %s", text, holds ? "||" : "&&", value);
        value = fits_as_it_is ? value : mt_fitted(syntax, node, value);
    }
    mt_rewriting rewriting = mt_replacing(node, value);
    rewriting.description = holds ? "the condition is always true" : "the condition is always false";
    rewriting.subject = text;
    return rewriting;
}

static bool compares_fractions(const mt_origin_of_mutant *origin) {
    const mt_instruction *maker = mt_producer(origin->scope, origin->scope->steps[origin->at].operands[0]);
    return maker && maker->op >= OP_FCMPL && maker->op <= OP_DCMPG;
}

static mt_rewriting negate(const mt_origin_of_mutant *origin) {
    const mt_syntax *syntax = origin->syntax;
    const mt_node *node = origin->node;
    /* Of NaN, neither a < b nor a >= b holds. */
    if (mt_is_comparison(node) && !(compares_fractions(origin) && strchr("<>", *node->operator)))
        return mt_with_operator(syntax, node, mt_opposite_relation(node->operator));
    if (not_before(node))
        node = not_before(node);
    return mt_replacing(node, mt_negated(syntax, node));
}

mt_rewriting mt_rewrite_condition(const mt_origin_of_mutant *origin) {
    const mt_syntax *syntax = origin->syntax;
    const mt_node *node = origin->node;
    const mt_site *site = &origin->mutant->site;
    bool agrees = mt_sense_of(origin->scope, origin->at, syntax, node) > 0;
    if (mt_among(site->replacement, "true false"))
        return always(origin, agrees);
    if (!mt_opposite_relation(site->replacement) || mt_same(site->replacement, mt_opposite_relation(site->original)))
        return negate(origin);
    if (!mt_is_comparison(node))
        return (mt_rewriting){0};
    const char *token = agrees ? site->replacement : mt_opposite_relation(site->replacement);
    mt_rewriting rewriting = mt_with_operator(syntax, node, token);
    if (mt_same(origin->mutant->operator_name, "boundary"))
        rewriting.subject =
            mt_format(syntax->arena, "%s == %s", mt_node_text(syntax, node->first), mt_node_text(syntax, node->last));
    else if (!agrees)
        rewriting.description = mt_format(syntax->arena, "tests %s instead of %s", token, node->operator);
    return rewriting;
}

static bool continues(const mt_node *connector, const mt_node *other) {
    return other->kind == MT_NODE_BINARY && mt_same(other->operator, connector->operator);
}

/* `a && (b && c)` has the code of `a && b && c`, and the mutant is that of the latter. */
static bool is_regrouped(const mt_node *connector) {
    const mt_node *left = connector->first, *right = connector->last, *whole = connector;
    while (continues(connector, whole->parent))
        whole = whole->parent;
    return (left->kind == MT_NODE_PARENTHESES && continues(connector, mt_without_parentheses(left))) ||
           (*connector->operator == '|' && right->kind == MT_NODE_PARENTHESES &&
            continues(connector, mt_without_parentheses(right))) ||
           (whole->parent->kind == MT_NODE_PARENTHESES && continues(connector, mt_with_parentheses(whole)->parent));
}

static const char *span_text(const mt_syntax *syntax, const mt_node *first, const mt_node *last, bool is_chain) {
    return mt_format(syntax->arena, is_chain ? "(%.*s)" : "%.*s", (int)(last->end - first->start),
                     syntax->text + first->start);
}

/* `!(a || b || c)` has the code of `!a && !b && !c`, and the mutant changes a token of the latter. */
static mt_rewriting rewrite_negated_chain(const mt_syntax *syntax, const mt_node *connector) {
    const mt_node *left = connector->first, *right = connector->last, *whole = connector;
    bool is_inside = continues(connector, left);
    if (*connector->operator == '&') {
        left = is_inside ? left->last : left;
        return (mt_rewriting){
            .start = left->start,
            .end = right->end,
            .text = mt_format(syntax->arena, "(%s || %s)", mt_node_text(syntax, left), mt_node_text(syntax, right))};
    }
    while (continues(connector, whole->parent))
        whole = whole->parent;
    return mt_replacing(whole, mt_format(syntax->arena, "%s && %s", span_text(syntax, left, left, is_inside),
                                         span_text(syntax, right, whole, whole != connector)));
}

mt_rewriting mt_rewrite_connector(const mt_origin_of_mutant *origin) {
    const mt_node *side = origin->node;
    while (is_part_of_condition(side->parent) && side->parent->last == side)
        side = side->parent;
    const mt_node *connector = side->parent;
    if (!mt_is_connector(connector) || is_regrouped(connector))
        return (mt_rewriting){0};
    bool is_or = *connector->operator == '|';
    bool is_chain = continues(connector, connector->parent) || continues(connector, connector->first);
    mt_rewriting rewriting = is_chain && !mt_same(connector->operator, origin->mutant->site.original)
                                 ? rewrite_negated_chain(origin->syntax, connector)
                                 : mt_with_operator(origin->syntax, connector, is_or ? "&&" : "||");
    rewriting.description =
        is_or ? "needs both conditions instead of either" : "needs either condition instead of both";
    return rewriting;
}
