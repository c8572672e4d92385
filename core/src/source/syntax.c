#include "source/syntax.h"

#include "classfile/names.h"

#include <tree_sitter/api.h>

enum { DEEPEST_NODE = 600, PATIENCE_IN_MICROSECONDS = 5000000 };

const TSLanguage *tree_sitter_java(void);
const TSLanguage *tree_sitter_kotlin(void);

/* The types of both grammars. */
static const char *const types_of[] = {
    [MT_NODE_FUNCTION] = "method_declaration function_declaration getter setter",
    [MT_NODE_LAMBDA] = "lambda_expression lambda_literal anonymous_function",
    [MT_NODE_CLASS_BODY] = "class_body",
    [MT_NODE_BLOCK] = "block constructor_body switch_block_statement_group",
    [MT_NODE_STATEMENT] = "expression_statement",
    [MT_NODE_DECLARATOR] = "variable_declarator variable_declaration",
    [MT_NODE_IF] = "if_statement if_expression",
    [MT_NODE_LOOP] = "while_statement do_statement do_while_statement for_statement",
    [MT_NODE_ASSERT] = "assert_statement",
    [MT_NODE_GUARD] = "guard",
    [MT_NODE_RETURN] = "return_statement return_expression",
    [MT_NODE_THROW] = "throw_statement throw_expression",
    [MT_NODE_CATCH] = "catch_clause",
    [MT_NODE_PARENTHESES] = "parenthesized_expression",
    [MT_NODE_TERNARY] = "ternary_expression",
    [MT_NODE_BINARY] = "binary_expression infix_expression",
    [MT_NODE_UNARY] = "unary_expression",
    [MT_NODE_UPDATE] = "update_expression",
    [MT_NODE_ASSIGNMENT] = "assignment_expression assignment",
    [MT_NODE_TEST] = "instanceof_expression is_expression in_expression",
    [MT_NODE_CAST] = "cast_expression",
    [MT_NODE_CALL] = "method_invocation call_expression",
    [MT_NODE_NEW] = "object_creation_expression",
    [MT_NODE_ARGUMENTS] = "argument_list value_arguments",
    [MT_NODE_INDEX] = "array_access index_expression",
    [MT_NODE_MEMBER] = "field_access navigation_expression",
    [MT_NODE_NAME] = "identifier",
    [MT_NODE_NUMBER] =
        "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal number_literal",
    [MT_NODE_CHARACTER] = "character_literal",
    [MT_NODE_STRING] = "string_literal multiline_string_literal",
    [MT_NODE_BOOLEAN] = "true false",
    [MT_NODE_NULL] = "null_literal",
    [MT_NODE_NO_CODE] = "modifiers annotation marker_annotation import_declaration import formal_parameters",
};

typedef struct {
    mt_syntax *syntax;
    TSTreeCursor cursor;
    uint8_t *kinds; /* by the grammar's symbol: 0 until it is looked up, then its kind plus 1 */
    uint32_t symbol_count;
} converter;

static mt_node_kind kind_of(converter *work, TSNode node) {
    TSSymbol symbol = ts_node_symbol(node);
    if (symbol >= work->symbol_count)
        return MT_NODE_OTHER;
    if (!work->kinds[symbol]) {
        mt_node_kind kind = MT_NODE_NO_CODE;
        while (kind && !mt_among(ts_node_type(node), types_of[kind]))
            kind--;
        work->kinds[symbol] = kind + 1;
    }
    return work->kinds[symbol] - 1;
}

static void name_infix_call(const mt_syntax *syntax, mt_node *node) {
    static const char *const tokens[][2] = {{"and", "&"},  {"or", "|"},   {"xor", "^"},
                                            {"shl", "<<"}, {"shr", ">>"}, {"ushr", ">>>"}};
    const mt_node *name = node->first->next;
    for (size_t i = 0; name && i < sizeof tokens / sizeof *tokens; i++)
        if (mt_node_says(syntax, name, tokens[i][0])) {
            node->operator = tokens[i][1];
            node->operator_start = name->start;
            node->operator_end = name->end;
        }
}

static bool is_unary(const mt_node *node) {
    return (node->kind == MT_NODE_UNARY || node->kind == MT_NODE_UPDATE) && node->first;
}

/* Kotlin's grammar reads `!a.b()` as `(!a).b()`. The two nodes trade places. */
static void lift_prefix(mt_node *node) {
    mt_node *inner = node->first;
    bool is_suffix = node->kind == MT_NODE_MEMBER || node->kind == MT_NODE_CALL || node->kind == MT_NODE_INDEX ||
                     (is_unary(node) && node->operator_start > node->start);
    if (!is_suffix || !inner || !is_unary(inner) || inner->operator_start != inner->start)
        return;
    mt_node prefix = *inner, suffix = *node, *operand = inner->last;
    operand->next = prefix.next;
    operand->field = "";
    *inner = suffix;
    inner->first = operand;
    inner->last = operand->next ? suffix.last : operand;
    inner->start = operand->start;
    inner->line = operand->line;
    inner->field = "";
    inner->parent = node;
    inner->next = nullptr;
    for (mt_node *child = operand; child; child = child->next)
        child->parent = inner;
    node->kind = prefix.kind;
    node->type = prefix.type;
    node->operator = prefix.operator;
    node->operator_start = prefix.operator_start;
    node->operator_end = prefix.operator_end;
    node->last = inner;
    lift_prefix(inner);
}

/* Where Kotlin's grammar is coarser than Java's. */
static void refine(const mt_syntax *syntax, mt_node *node) {
    if (node->kind == MT_NODE_NAME && (mt_node_says(syntax, node, "true") || mt_node_says(syntax, node, "false")))
        node->kind = MT_NODE_BOOLEAN;
    else if (node->kind == MT_NODE_NAME && mt_node_says(syntax, node, "null"))
        node->kind = MT_NODE_NULL;
    else if (node->kind == MT_NODE_UNARY && mt_among(node->operator, "++ --"))
        node->kind = MT_NODE_UPDATE;
    else if (node->kind == MT_NODE_BINARY && node->first && !*node->operator)
        name_infix_call(syntax, node);
    lift_prefix(node);
}

static bool needs_children(mt_node_kind kind) {
    return kind >= MT_NODE_PARENTHESES && kind <= MT_NODE_MEMBER && kind != MT_NODE_ARGUMENTS;
}

static mt_node *convert(converter *work, mt_node *parent, int depth);

static void convert_children(converter *work, mt_node *node, int depth) {
    do {
        TSNode child = ts_tree_cursor_current_node(&work->cursor);
        if (ts_node_is_named(child) && !ts_node_is_extra(child)) {
            mt_node *converted = convert(work, node, depth + 1);
            *(node->last ? &node->last->next : &node->first) = converted;
            node->last = converted;
            node->is_damaged |= converted->is_damaged;
        } else if (node->kind >= MT_NODE_BINARY && node->kind <= MT_NODE_TEST && !ts_node_is_named(child)) {
            node->operator = ts_node_type(child);
            node->operator_start = ts_node_start_byte(child);
            node->operator_end = ts_node_end_byte(child);
        }
    } while (ts_tree_cursor_goto_next_sibling(&work->cursor));
    ts_tree_cursor_goto_parent(&work->cursor);
}

static mt_node *convert(converter *work, mt_node *parent, int depth) {
    TSNode from = ts_tree_cursor_current_node(&work->cursor);
    const char *field = ts_tree_cursor_current_field_name(&work->cursor);
    mt_node *node = MT_NEW(work->syntax->arena, mt_node, 1);
    *node = (mt_node){.kind = kind_of(work, from),
                      .is_damaged = ts_node_has_error(from) || depth == DEEPEST_NODE,
                      .type = ts_node_type(from),
                      .field = field ? field : "",
                      .operator = "",
                      .start = ts_node_start_byte(from),
                      .end = ts_node_end_byte(from),
                      .line = ts_node_start_point(from).row + 1,
                      .last_line = ts_node_end_point(from).row + 1,
                      .parent = parent};
    if (node->kind != MT_NODE_NO_CODE && depth < DEEPEST_NODE && ts_tree_cursor_goto_first_child(&work->cursor))
        convert_children(work, node, depth);
    if (work->syntax->is_kotlin)
        refine(work->syntax, node);
    if (needs_children(node->kind) && !node->first)
        node->kind = MT_NODE_OTHER;
    return node;
}

/* A lone CR ends a line for the compilers, and not for tree-sitter. */
static const char *with_line_feeds(mt_arena *arena, const char *text) {
    char *copy = mt_strdup(arena, text);
    for (char *at = strchr(copy, '\r'); at; at = strchr(at + 1, '\r'))
        if (at[1] != '\n')
            *at = '\n';
    return copy;
}

bool mt_parse_source(mt_syntax *out, mt_arena *arena, const char *name, const char *text) {
    *out = (mt_syntax){arena, text, mt_ends(name, ".kt"), nullptr};
    if (!out->is_kotlin && !mt_ends(name, ".java"))
        return false;
    const TSLanguage *language = out->is_kotlin ? tree_sitter_kotlin() : tree_sitter_java();
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, language);
    ts_parser_set_timeout_micros(parser, PATIENCE_IN_MICROSECONDS);
    TSTree *tree = ts_parser_parse_string(parser, nullptr, with_line_feeds(arena, text), (uint32_t)strlen(text));
    ts_parser_delete(parser);
    if (!tree)
        return false;
    uint32_t symbol_count = ts_language_symbol_count(language);
    converter work = {out, ts_tree_cursor_new(ts_tree_root_node(tree)), MT_NEW(arena, uint8_t, symbol_count),
                      symbol_count};
    out->root = convert(&work, nullptr, 0);
    ts_tree_cursor_delete(&work.cursor);
    ts_tree_delete(tree);
    return true;
}

const char *mt_node_text(const mt_syntax *syntax, const mt_node *node) {
    return mt_copy(syntax->arena, syntax->text + node->start, node->end - node->start);
}

bool mt_node_says(const mt_syntax *syntax, const mt_node *node, const char *text) {
    size_t size = node->end - node->start;
    return strncmp(syntax->text + node->start, text, size) == 0 && !text[size];
}

const mt_node *mt_child_named(const mt_node *node, const char *field) {
    MT_EACH_CHILD(child, node)
    if (mt_same(child->field, field))
        return child;
    return nullptr;
}

const mt_node *mt_child_of_kind(const mt_node *node, mt_node_kind kind) {
    MT_EACH_CHILD(child, node)
    if (child->kind == kind)
        return child;
    return nullptr;
}

const mt_node *mt_called_name_node(const mt_node *call) {
    const mt_node *name = mt_child_named(call, "name"), *callee = call->first;
    if (name)
        return name;
    if (callee->kind == MT_NODE_CALL) /* Kotlin's f(x) { ... } */
        return mt_called_name_node(callee);
    name = callee->kind == MT_NODE_MEMBER ? callee->last : callee;
    return name->kind == MT_NODE_NAME ? name : nullptr;
}

const mt_node *mt_receiver_of(const mt_node *call) {
    if (mt_child_named(call, "name"))
        return mt_child_named(call, "object");
    return call->first->kind == MT_NODE_CALL     ? mt_receiver_of(call->first)
           : call->first->kind == MT_NODE_MEMBER ? call->first->first
                                                 : nullptr;
}

const mt_node *mt_without_parentheses(const mt_node *node) {
    while (node->kind == MT_NODE_PARENTHESES)
        node = node->first;
    return node;
}

const mt_node *mt_with_parentheses(const mt_node *node) {
    while (node->parent->kind == MT_NODE_PARENTHESES)
        node = node->parent;
    return node;
}

bool mt_is_comparison(const mt_node *node) {
    return node->kind == MT_NODE_BINARY && mt_among(node->operator, "< <= > >= == != === !==");
}

bool mt_is_connector(const mt_node *node) {
    return node->kind == MT_NODE_BINARY && mt_among(node->operator, "&& ||");
}

bool mt_is_not(const mt_node *node) {
    return node->kind == MT_NODE_UNARY && mt_same(node->operator, "!");
}

bool mt_stands_alone(const mt_syntax *syntax, const mt_node *node) {
    const mt_node *parent = node->parent;
    if (!syntax->is_kotlin)
        return parent->kind == MT_NODE_STATEMENT || mt_same(node->field, "update") || mt_same(node->field, "init");
    return parent->kind == MT_NODE_BLOCK || parent->kind == MT_NODE_LAMBDA ||
           (!*node->field && (parent->kind == MT_NODE_IF || mt_same(parent->type, "when_entry") ||
                              (parent->kind == MT_NODE_LOOP && !node->next)));
}
