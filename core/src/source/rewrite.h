/* rewrite.h: a mutant's change as source text that compiles, and does what the mutant does. */
#ifndef MT_SOURCE_REWRITE_H
#define MT_SOURCE_REWRITE_H
#include "mutants/scope.h"
#include "source/syntax.h"

typedef struct {
    const mt_syntax *syntax;
    const mt_scope *scope;
    uint32_t at;
    const mt_mutant *mutant;
    const mt_node *node; /* that the instruction came from */
} mt_origin_of_mutant;

typedef struct {
    uint32_t start, end;     /* in bytes */
    const char *text;        /* nullptr if no such text is known */
    const char *description; /* where the source reads the other way round than the code; else nullptr */
    const char *subject;     /* what a test has to be about: "total == 50"; or nullptr */
} mt_rewriting;

mt_rewriting mt_rewrite_source(const mt_origin_of_mutant *origin);

/* The rest is for the files that share the work. */
mt_rewriting mt_rewrite_condition(const mt_origin_of_mutant *origin);
mt_rewriting mt_rewrite_connector(const mt_origin_of_mutant *origin);
mt_rewriting mt_rewrite_call(const mt_origin_of_mutant *origin);
mt_rewriting mt_rewrite_return(const mt_origin_of_mutant *origin);
mt_rewriting mt_rewrite_body(const mt_origin_of_mutant *origin);
/* Of a call, assignment or throw. */
mt_rewriting mt_rewrite_removal(const mt_origin_of_mutant *origin);

mt_rewriting mt_replacing(const mt_node *node, const char *text);
/* The whole expression with another operator; just the operator if the expression has several lines. */
mt_rewriting mt_with_operator(const mt_syntax *syntax, const mt_node *node, const char *token);
/* Its text, in parentheses unless it can take a prefix or suffix as it is. */
const char *mt_operand_text(const mt_syntax *syntax, const mt_node *node);
/* The text of an operation that is to stand where the node does, in parentheses if that is inside another. */
const char *mt_fitted(const mt_syntax *syntax, const mt_node *node, const char *operation);
const char *mt_negated(const mt_syntax *syntax, const mt_node *node);
/* Whether evaluating it may do more than give a value, going by the names of what it calls. */
bool mt_has_effects(const mt_syntax *syntax, const mt_node *node);
#endif
