/* syntax.h: a Java or Kotlin file as one kind of tree, parsed by tree-sitter. Comments and punctuation are left out. */
#ifndef MT_SYNTAX_H
#define MT_SYNTAX_H
#include "base/arena.h"

typedef enum {
    MT_NODE_OTHER,
    MT_NODE_FUNCTION,
    MT_NODE_LAMBDA,
    MT_NODE_CLASS_BODY,
    MT_NODE_BLOCK,
    MT_NODE_STATEMENT, /* an expression and its semicolon */
    MT_NODE_DECLARATOR,
    MT_NODE_IF,
    MT_NODE_LOOP,
    MT_NODE_ASSERT,
    MT_NODE_GUARD,
    MT_NODE_RETURN,
    MT_NODE_THROW,
    MT_NODE_CATCH,
    MT_NODE_PARENTHESES,
    MT_NODE_TERNARY,
    MT_NODE_BINARY, /* Kotlin's infix calls too */
    MT_NODE_UNARY,
    MT_NODE_UPDATE, /* ++ and -- */
    MT_NODE_ASSIGNMENT,
    MT_NODE_TEST, /* instanceof, is, in */
    MT_NODE_CAST,
    MT_NODE_CALL,
    MT_NODE_NEW,
    MT_NODE_ARGUMENTS,
    MT_NODE_INDEX,
    MT_NODE_MEMBER,
    MT_NODE_NAME,
    MT_NODE_NUMBER,
    MT_NODE_CHARACTER,
    MT_NODE_STRING,
    MT_NODE_BOOLEAN,
    MT_NODE_NULL,
    MT_NODE_NO_CODE, /* annotations, imports and case labels, whose insides are left out */
} mt_node_kind;

typedef struct mt_node {
    mt_node_kind kind;
    bool is_damaged;          /* it holds something that could not be parsed */
    const char *type, *field; /* the grammar's names for it, and for its place in its parent; "" if it has none */
    const char *operator;     /* as Java spells it; "" if it has none */
    uint32_t operator_start, operator_end;
    uint32_t start, end;      /* in bytes */
    uint32_t line, last_line; /* from 1 */
    struct mt_node *parent, *first, *last, *next;
} mt_node;

#define MT_EACH_CHILD(child, node) for (const mt_node *child = (node)->first; child; child = child->next)

typedef struct {
    mt_arena *arena;
    const char *text;
    bool is_kotlin;
    const mt_node *root;
} mt_syntax;

/* False for another language, and for a text that takes the parser more than five seconds. */
bool mt_parse_source(mt_syntax *out, mt_arena *arena, const char *name, const char *text);

const char *mt_node_text(const mt_syntax *syntax, const mt_node *node);
bool mt_node_says(const mt_syntax *syntax, const mt_node *node, const char *text);
/* These give nullptr if there is none. */
const mt_node *mt_child_named(const mt_node *node, const char *field);
const mt_node *mt_child_of_kind(const mt_node *node, mt_node_kind kind);
const mt_node *mt_called_name_node(const mt_node *call);
const mt_node *mt_receiver_of(const mt_node *call);

const mt_node *mt_without_parentheses(const mt_node *node);
const mt_node *mt_with_parentheses(const mt_node *node);
bool mt_is_comparison(const mt_node *node);
bool mt_is_connector(const mt_node *node);
bool mt_is_not(const mt_node *node);
/* Whether nothing takes the expression's value. */
bool mt_stands_alone(const mt_syntax *syntax, const mt_node *node);
#endif
