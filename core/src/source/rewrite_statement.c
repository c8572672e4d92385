/* Statements that are dropped, and results that are replaced. The mutant still evaluates their operands, so those
 * that may have an effect stay, as statements. */
#include "source/rewrite.h"

#include <ctype.h>

static bool is_query(const mt_syntax *syntax, const mt_node *call) {
    static const char known[] =
        "equals equalsIgnoreCase compareTo compare contains containsKey startsWith endsWith regionMatches matches "
        "length size charAt codePointAt indexOf lastIndexOf substring trim strip hashCode valueOf get min "
        "max abs toLowerCase toUpperCase stream asList of format name ordinal";
    const mt_node *name_node = mt_called_name_node(call), *arguments = mt_child_of_kind(call, MT_NODE_ARGUMENTS);
    const char *name = name_node ? mt_node_text(syntax, name_node) : "";
    size_t verb = mt_begins(name, "is") || mt_begins(name, "to")     ? 2
                  : mt_begins(name, "has") || mt_begins(name, "get") ? 3
                                                                     : 0;
    bool has_arguments = arguments && arguments->first;
    if (verb && isupper((unsigned char)name[verb]) && (*name == 'i' || !has_arguments))
        return !mt_begins(name, "getAnd");
    return mt_among(name, known) && (!has_arguments || mt_receiver_of(call));
}

static bool is_effect(const mt_syntax *syntax, const mt_node *node) {
    return node->kind == MT_NODE_ASSIGNMENT || node->kind == MT_NODE_UPDATE ||
           (node->kind == MT_NODE_CALL && !is_query(syntax, node));
}

static bool runs_later(const mt_node *node) {
    return node->kind == MT_NODE_LAMBDA || node->kind == MT_NODE_CLASS_BODY;
}

bool mt_has_effects(const mt_syntax *syntax, const mt_node *node) {
    if (is_effect(syntax, node))
        return true;
    MT_EACH_CHILD(child, node)
    if (!runs_later(node) && mt_has_effects(syntax, child))
        return true;
    return false;
}

static void add_effects(mt_strings *statements, const mt_syntax *syntax, const mt_node *node) {
    if (!mt_has_effects(syntax, node))
        return;
    bool is_conditional = node->kind == MT_NODE_TERNARY || mt_is_connector(node) || node->kind == MT_NODE_IF ||
                          mt_among(node->type, "switch_expression when_expression try_expression");
    if (is_effect(syntax, node) || (syntax->is_kotlin && (is_conditional || mt_same(node->operator, "?:"))))
        MT_PUSH(syntax->arena, *statements, mt_node_text(syntax, node));
    else if (is_conditional)
        MT_PUSH(syntax->arena, *statements,
                mt_format(syntax->arena, "Object unused%s = %s",
                          statements->count ? mt_format(syntax->arena, "%zu", statements->count) : "",
                          mt_node_text(syntax, node)));
    else
        MT_EACH_CHILD(child, node)
    add_effects(statements, syntax, child);
}

/* What stands in place of one statement, or of a lambda's body. */
static const char *in_place_of(const mt_syntax *syntax, const mt_node *old, mt_strings statements) {
    const char *joined = mt_join(syntax->arena, statements, "; ");
    if (syntax->is_kotlin)
        return !statements.count       ? "Unit"
               : statements.count == 1 ? joined
                                       : mt_format(syntax->arena, "run { %s }", joined);
    bool declares = strstr(joined, "Object unused"), is_in_block = old->parent->kind == MT_NODE_BLOCK;
    if (!statements.count)
        return is_in_block ? ";" : "{}";
    bool needs_braces = declares || old->parent->kind == MT_NODE_LAMBDA || (statements.count > 1 && !is_in_block);
    return mt_format(syntax->arena, needs_braces ? "{ %s; }" : "%s;", joined);
}

/* Java refuses to catch a checked exception that nothing throws. */
static bool is_guarded_by_catch(const mt_node *node) {
    for (; node->parent && !runs_later(node); node = node->parent)
        if (node->kind == MT_NODE_BLOCK && mt_child_of_kind(node->parent, MT_NODE_CATCH))
            return true;
    return false;
}

/* An assignment inside an expression leaves its value. */
static mt_rewriting keep_value(const mt_syntax *syntax, const mt_node *node) {
    const char *target = mt_node_text(syntax, node->first);
    if (node->kind == MT_NODE_UPDATE)
        return mt_replacing(node, node->operator_start > node->start
                                      ? target
                                      : mt_format(syntax->arena, "(%s %c 1)", target, *node->operator));
    if (*node->operator == '=')
        return mt_replacing(node, mt_node_text(syntax, node->last));
    return mt_replacing(node, mt_format(syntax->arena, "%s %.*s %s", target, (int)strlen(node->operator) - 1,
                                        node->operator, mt_operand_text(syntax, node->last)));
}

/* One of `i++, j--` goes with its comma. */
static mt_rewriting in_loop_header(const mt_syntax *syntax, const mt_node *node, mt_strings kept) {
    mt_strings parts = {0};
    mt_rewriting list = mt_replacing(mt_child_named(node->parent, node->field), "/* nothing */");
    MT_EACH_CHILD(part, node->parent) {
        if (!mt_same(part->field, node->field))
            continue;
        list.end = part->end;
        if (part != node || kept.count)
            MT_PUSH(syntax->arena, parts,
                    part == node ? mt_join(syntax->arena, kept, ", ") : mt_node_text(syntax, part));
    }
    if (parts.count)
        list.text = mt_join(syntax->arena, parts, ", ");
    return list;
}

mt_rewriting mt_rewrite_removal(const mt_origin_of_mutant *origin) {
    const mt_syntax *syntax = origin->syntax;
    const mt_node *node = origin->node, *statement = node->parent->kind == MT_NODE_STATEMENT ? node->parent : node;
    bool assigns = node->kind == MT_NODE_ASSIGNMENT || node->kind == MT_NODE_UPDATE;
    bool is_void_lambda = node->parent->kind == MT_NODE_LAMBDA && mt_ends(origin->scope->method->descriptor, ")V");
    bool is_kotlin_body = mt_same(node->parent->type, "function_body") && !origin->scope->steps[origin->at].result;
    if (node->kind != MT_NODE_THROW && !mt_stands_alone(syntax, node) && !is_void_lambda && !is_kotlin_body)
        return assigns ? keep_value(syntax, node) : (mt_rewriting){0};
    mt_strings kept = {0};
    MT_EACH_CHILD(child, node)
    add_effects(&kept, syntax, child);
    if (!syntax->is_kotlin && node->parent->kind == MT_NODE_LOOP)
        return in_loop_header(syntax, node, kept);
    bool must_stay = node->kind == MT_NODE_THROW || (node->kind == MT_NODE_CALL && is_guarded_by_catch(node));
    if (must_stay && !kept.count && !syntax->is_kotlin && statement->parent->kind == MT_NODE_BLOCK)
        return mt_replacing(statement, mt_format(syntax->arena, "if (false) %s", mt_node_text(syntax, statement)));
    return mt_replacing(statement, in_place_of(syntax, statement, kept));
}

static const char *zero_of(const mt_syntax *syntax, const char *type) {
    static const struct {
        const char *types, *zero;
    } zeroes[] = {{"J Ljava/lang/Long;", "0L"},
                  {"F Ljava/lang/Float;", "0f"},
                  {"D Ljava/lang/Double;", "0.0"},
                  {"C Ljava/lang/Character;", "'\\u0000'"}};
    for (size_t i = 0; i < sizeof zeroes / sizeof *zeroes; i++)
        if (mt_among(type, zeroes[i].types) && (syntax->is_kotlin || type[1]))
            return zeroes[i].zero;
    return "0";
}

/* "Optional.empty()" and the like name their package unless the file imports the class. */
static const char *result_text(const mt_origin_of_mutant *origin) {
    const mt_syntax *syntax = origin->syntax;
    const char *value = origin->mutant->site.replacement, *dot = strchr(value, '.');
    if (mt_same(value, "0"))
        return zero_of(syntax, mt_return_type(origin->scope->method->descriptor));
    if (!dot)
        return value;
    if (syntax->is_kotlin && mt_begins(value, "Collections."))
        return dot + 1;
    const char *package = strstr(value, "Stream.") ? "java.util.stream" : "java.util";
    const char *import = mt_format(syntax->arena, "import %s.%.*s%s", package, (int)(dot - value), value,
                                   syntax->is_kotlin ? "\n" : ";");
    return strstr(syntax->text, import) ? value : mt_format(syntax->arena, "%s.%s", package, value);
}

mt_rewriting mt_rewrite_return(const mt_origin_of_mutant *origin) {
    const mt_syntax *syntax = origin->syntax;
    const mt_node *node = origin->node, *statement = node->parent->kind == MT_NODE_RETURN ? node->parent : node;
    const char *value = result_text(origin);
    if (mt_same(value, "!")) {
        bool may_be_null = mt_ends(origin->scope->method->descriptor, ";") && node->kind != MT_NODE_BOOLEAN &&
                           origin->scope->sites[origin->at - 1].kind != MT_SITE_CALL;
        return mt_replacing(node,
                            node->kind == MT_NODE_NULL ? "true"
                            : !may_be_null             ? mt_negated(syntax, node)
                            : syntax->is_kotlin
                                ? mt_format(syntax->arena, "%s != true", mt_operand_text(syntax, node))
                                : mt_format(syntax->arena, "!Boolean.TRUE.equals(%s)", mt_node_text(syntax, node)));
    }
    mt_strings kept = {0};
    add_effects(&kept, syntax, node);
    mt_rewriting rewriting = mt_replacing(node, value);
    if (kept.count) {
        MT_PUSH(syntax->arena, kept, syntax->is_kotlin ? value : mt_format(syntax->arena, "return %s", value));
        rewriting = mt_replacing(syntax->is_kotlin ? node : statement, in_place_of(syntax, statement, kept));
    }
    rewriting.subject = value;
    return rewriting;
}

mt_rewriting mt_rewrite_body(const mt_origin_of_mutant *origin) {
    const mt_syntax *syntax = origin->syntax;
    const mt_node *body = origin->node->last;
    const char *value = result_text(origin);
    if (mt_same(origin->node->type, "lambda_literal") || !body)
        return (mt_rewriting){0};
    if (syntax->is_kotlin && body->last && body->last->kind != MT_NODE_BLOCK)
        return mt_replacing(body->last, *value ? value : "Unit");
    return mt_replacing(body, *value ? mt_format(syntax->arena, "{ return %s%s }", value, syntax->is_kotlin ? "" : ";")
                                     : "{}");
}
