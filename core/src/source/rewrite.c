/* Arithmetic and constants, and what all rewritings share. */
#include "source/rewrite.h"

#include <stdlib.h>

mt_rewriting mt_replacing(const mt_node *node, const char *text) {
    return (mt_rewriting){.start = node->start, .end = node->end, .text = text};
}

mt_rewriting mt_with_operator(const mt_syntax *syntax, const mt_node *node, const char *token) {
    if (node->line != node->last_line)
        return (mt_rewriting){.start = node->operator_start, .end = node->operator_end, .text = token};
    /* `a+-b` may not become `a--b`. */
    const char *after = syntax->text + node->operator_end;
    bool would_fuse = node->kind == MT_NODE_BINARY && strchr("+-", *token) && *after == *token;
    return mt_replacing(node, mt_format(syntax->arena, "%.*s%s%s%.*s", (int)(node->operator_start - node->start),
                                        syntax->text + node->start, token, would_fuse ? " " : "",
                                        (int)(node->end - node->operator_end), after));
}

const char *mt_operand_text(const mt_syntax *syntax, const mt_node *node) {
    bool is_tight = node->kind == MT_NODE_PARENTHESES || node->kind >= MT_NODE_CALL || !node->first;
    return mt_format(syntax->arena, is_tight ? "%s" : "(%s)", mt_node_text(syntax, node));
}

const char *mt_fitted(const mt_syntax *syntax, const mt_node *node, const char *operation) {
    mt_node_kind around = node->parent->kind;
    bool is_operand = (around >= MT_NODE_BINARY && around <= MT_NODE_MEMBER && around != MT_NODE_ASSIGNMENT &&
                       around != MT_NODE_ARGUMENTS) ||
                      mt_same(node->parent->type, "as_expression") || mt_same(node->parent->type, "range_expression");
    return is_operand ? mt_format(syntax->arena, "(%s)", operation) : operation;
}

const char *mt_negated(const mt_syntax *syntax, const mt_node *node) {
    if (node->kind == MT_NODE_BOOLEAN)
        return mt_node_says(syntax, node, "true") ? "false" : "true";
    return mt_is_not(node) ? mt_node_text(syntax, node->last)
                           : mt_format(syntax->arena, "!%s", mt_operand_text(syntax, node));
}

static int precedence(const mt_syntax *syntax, const char *token) {
    static const char *const levels[] = {"* / %", "+ -", "<< >> >>>", "< <= > >= == != === !==", "&", "^", "|"};
    if (syntax->is_kotlin && mt_among(token, "& ^ |"))
        token = "<<";
    int level = 0;
    while (level < (int)(sizeof levels / sizeof *levels) && !mt_among(token, levels[level]))
        level++;
    return -level;
}

static const char *spelling(const mt_syntax *syntax, const char *token) {
    static const char *const infix[][2] = {{"&", "and"}, {"|", "or"}, {"<<", "shl"}, {">>", "shr"}};
    for (size_t i = 0; syntax->is_kotlin && i < sizeof infix / sizeof *infix; i++)
        if (mt_same(token, infix[i][0]))
            return infix[i][1];
    return token;
}

static const char *side_text(const mt_syntax *syntax, const mt_node *side, int least) {
    bool is_looser = side->kind == MT_NODE_BINARY && precedence(syntax, side->operator) < least;
    return is_looser ? mt_operand_text(syntax, side) : mt_node_text(syntax, side);
}

static mt_rewriting rewrite_binary(const mt_syntax *syntax, const mt_node *node, const char *token) {
    if (mt_among(token, "left right"))
        return mt_replacing(node, mt_node_text(syntax, *token == 'l' ? node->first : node->last));
    int level = precedence(syntax, token);
    if (level == precedence(syntax, node->operator))
        return mt_with_operator(syntax, node, spelling(syntax, token));
    return mt_replacing(node, mt_fitted(syntax, node,
                                        mt_format(syntax->arena, "%s %s %s", side_text(syntax, node->first, level),
                                                  token, side_text(syntax, node->last, level + 1))));
}

static mt_rewriting flip(const mt_syntax *syntax, const mt_node *node) {
    bool rises = *node->operator == '+';
    return mt_with_operator(syntax, node, node->kind == MT_NODE_UPDATE ? (rises ? "--" : "++") : rises ? "-=" : "+=");
}

static mt_rewriting rewrite_arithmetic(const mt_syntax *syntax, const mt_node *node, const char *token) {
    mt_arena *arena = syntax->arena;
    if (node->kind == MT_NODE_BINARY)
        return rewrite_binary(syntax, node, token);
    if (node->kind == MT_NODE_UNARY) /* ~x is x ^ -1 */
        return mt_replacing(node, mt_same(token, "right") ? "(-1)" : mt_node_text(syntax, node->last));
    if (node->kind == MT_NODE_ASSIGNMENT && mt_same(token, "left"))
        return mt_replacing(
            node, mt_format(arena, "%s = %s", mt_node_text(syntax, node->first), mt_node_text(syntax, node->first)));
    if (node->kind == MT_NODE_ASSIGNMENT)
        return mt_with_operator(syntax, node, mt_format(arena, "%s=", mt_same(token, "right") ? "" : token));
    if (mt_among(token, "+ -"))
        return flip(syntax, node);
    const char *step = mt_same(token, "left")    ? "+= 0"
                       : mt_same(token, "right") ? "= 1"
                                                 : mt_format(arena, "%s= 1", token);
    if (!mt_stands_alone(syntax, node) || (syntax->is_kotlin && *node->operator == '-'))
        return (mt_rewriting){0};
    return mt_replacing(node, mt_format(arena, "%s %s", mt_node_text(syntax, node->first), step));
}

static const char *string_literal(const mt_syntax *syntax, const char *value) {
    mt_strings parts = {0};
    for (const char *at = value; *at; at++) {
        bool is_special = *at == '"' || *at == '\\' || (*at == '$' && syntax->is_kotlin);
        const char *format = is_special           ? "\\%c"
                             : *at == '\n'        ? "\\n"
                             : *at == '\r'        ? "\\r"
                             : (uint8_t)*at < ' ' ? "\\u%04x"
                                                  : "%c";
        MT_PUSH(syntax->arena, parts, mt_format(syntax->arena, format, *at));
    }
    return mt_format(syntax->arena, "\"%s\"", mt_join(syntax->arena, parts, ""));
}

static const char *number_literal(const mt_origin_of_mutant *origin, const mt_node *node, const char *value) {
    mt_arena *arena = origin->syntax->arena;
    const mt_instruction *old = &origin->scope->instructions[origin->at];
    long code = strtol(value, nullptr, 10);
    if (node->kind == MT_NODE_CHARACTER) {
        bool is_plain = code >= ' ' && code <= '~';
        return code == '\n'                   ? "'\\n'"
               : code == '\r'                 ? "'\\r'"
               : code == '\'' || code == '\\' ? mt_format(arena, "'\\%c'", (int)code)
                                              : mt_format(arena, is_plain ? "'%c'" : "'\\u%04x'", (int)code);
    }
    bool is_long =
        old->op == OP_LCONST_0 || old->op == OP_LCONST_1 || (old->op == OP_LDC && old->constant->tag == MT_CONST_LONG);
    return mt_format(arena, "%s%s", value, is_long ? "L" : "");
}

static mt_rewriting rewrite_constant(const mt_origin_of_mutant *origin) {
    const mt_node *node = origin->node;
    const char *value = origin->mutant->site.replacement;
    /* The instruction of `x > 0` or `i += 5` holds its constant. */
    if (origin->scope->sites[origin->at].kind != MT_SITE_CONSTANT) {
        if ((!mt_is_comparison(node) && node->kind != MT_NODE_ASSIGNMENT) || node->last->kind == MT_NODE_UNARY ||
            (origin->syntax->is_kotlin && node->last->kind != MT_NODE_NUMBER))
            return (mt_rewriting){0};
        node = node->last;
    }
    return mt_replacing(node, *value == '"'                   ? string_literal(origin->syntax, value + 1)
                              : mt_among(value, "true false") ? value
                                                              : number_literal(origin, node, value));
}

mt_rewriting mt_rewrite_source(const mt_origin_of_mutant *origin) {
    const mt_site *site = &origin->mutant->site;
    switch (site->kind) {
    case MT_SITE_CONDITION:
        return mt_rewrite_condition(origin);
    case MT_SITE_CONNECTOR:
        return mt_rewrite_connector(origin);
    case MT_SITE_BINARY:
        return rewrite_arithmetic(origin->syntax, origin->node, site->replacement);
    case MT_SITE_NEGATION:
        return mt_replacing(origin->node, mt_node_text(origin->syntax, origin->node->last));
    case MT_SITE_INCREMENT:
        return flip(origin->syntax, origin->node);
    case MT_SITE_RETURN:
        return mt_rewrite_return(origin);
    case MT_SITE_CALL:
        return mt_rewrite_call(origin);
    case MT_SITE_STORE:
    case MT_SITE_FIELD_WRITE:
    case MT_SITE_THROW:
        return mt_rewrite_removal(origin);
    case MT_SITE_CONSTANT:
        return rewrite_constant(origin);
    case MT_SITE_BODY:
        return mt_rewrite_body(origin);
    default:
        return (mt_rewriting){0};
    }
}
