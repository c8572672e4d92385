/* Calls that go to another method, get other arguments, or are left out. */
#include "source/likeness.h"
#include "source/rewrite.h"

#include <stdlib.h>

typedef struct {
    const mt_syntax *syntax;
    const mt_node *node;
    MT_LIST(const mt_node *) arguments;
    const mt_instruction *instruction;
    const char *replacement;
} call;

/* Within the call, where that is on one line. */
static mt_rewriting splice(const call *site, uint32_t start, uint32_t end, const char *text) {
    const mt_node *node = site->node;
    const char *source = site->syntax->text;
    if (node->line != node->last_line && *text)
        return (mt_rewriting){.start = start, .end = end, .text = text};
    return mt_replacing(node, mt_format(site->syntax->arena, "%.*s%s%.*s", (int)(start - node->start),
                                        source + node->start, text, (int)(node->end - end), source + end));
}

static mt_rewriting leave_out(const call *site) {
    const mt_node *receiver = mt_receiver_of(site->node);
    bool is_static = site->instruction->op == OP_INVOKESTATIC;
    bool is_extension = site->syntax->is_kotlin && receiver &&
                        mt_parameter_count(site->instruction->constant->descriptor) > site->arguments.count;
    if (is_static && !is_extension)
        return site->arguments.count ? mt_replacing(site->node, mt_operand_text(site->syntax, site->arguments.items[0]))
                                     : (mt_rewriting){0};
    if (!receiver || mt_node_says(site->syntax, receiver, "super"))
        return mt_replacing(site->node, "this");
    /* Of a chain over several lines, only this link. */
    const mt_node *name = mt_called_name_node(site->node);
    uint32_t dot = name ? name->start - 1 : 0;
    if (name && name->line > receiver->last_line && site->syntax->text[dot] == '.' &&
        site->syntax->text[dot - 1] != '?')
        return (mt_rewriting){.start = dot, .end = site->node->end, .text = "/* left out */"};
    return mt_replacing(site->node, mt_node_text(site->syntax, receiver));
}

static mt_rewriting drop_last_argument(const call *site) {
    size_t count = site->arguments.count;
    if (!count)
        return (mt_rewriting){0};
    const mt_node *last = site->arguments.items[count - 1];
    return splice(site, count > 1 ? site->arguments.items[count - 2]->end : last->start, last->end, "");
}

/* The argument that the code passes in this place, or nullptr. */
static const mt_node *argument_at(const call *site, size_t index) {
    const char *descriptor = site->instruction->constant->descriptor, *last = descriptor + 1;
    size_t parameters = mt_parameter_count(descriptor);
    for (size_t i = 1; i < parameters; i++)
        last = mt_after_type(last);
    bool is_before_varargs = *last == '[' && index + 1 < parameters && site->node->kind == MT_NODE_CALL;
    if (index >= site->arguments.count || (parameters != site->arguments.count && !is_before_varargs))
        return nullptr;
    MT_EACH (argument, site->arguments)
        if (site->syntax->is_kotlin && (*argument)->first != (*argument)->last) /* named ones come in any order */
            return nullptr;
    return site->arguments.items[index];
}

static mt_rewriting swap_arguments(const call *site) {
    char *comma;
    const mt_node *left = argument_at(site, strtoul(site->replacement, &comma, 10));
    const mt_node *right = argument_at(site, strtoul(comma + 1, nullptr, 10));
    if (!left || !right)
        return (mt_rewriting){0};
    return splice(site, left->start, right->end,
                  mt_format(site->syntax->arena, "%s%.*s%s", mt_node_text(site->syntax, right),
                            (int)(right->start - left->end), site->syntax->text + left->end,
                            mt_node_text(site->syntax, left)));
}

static mt_rewriting pass_null(const call *site) {
    const mt_node *argument = argument_at(site, strtoul(site->replacement, nullptr, 10));
    return argument ? splice(site, argument->start, argument->end, "null") : (mt_rewriting){0};
}

/* Math.addExact(a, b) as a + b. */
static mt_rewriting compute(const call *site) {
    const mt_syntax *syntax = site->syntax;
    const char *name = site->instruction->constant->name;
    if (!site->arguments.count)
        return (mt_rewriting){0};
    const char *left = mt_operand_text(syntax, site->arguments.items[0]);
    const char *right = site->arguments.count > 1 ? mt_operand_text(syntax, site->arguments.items[1]) : "1";
    const char *operation = mt_same(name, "negateExact") ? mt_format(syntax->arena, "-%s", left)
                            : mt_same(name, "toIntExact")
                                ? mt_format(syntax->arena, syntax->is_kotlin ? "%s.toInt()" : "(int) %s", left)
                                : mt_format(syntax->arena, "%s %s %s", left, site->replacement, right);
    return mt_replacing(site->node, mt_fitted(syntax, site->node, operation));
}

static mt_rewriting call_another(const call *site) {
    const mt_syntax *syntax = site->syntax;
    const mt_node *node = site->node, *name = node->kind == MT_NODE_CALL ? mt_called_name_node(node) : nullptr;
    const char *other = site->replacement;
    if (!name)
        return (mt_rewriting){0};
    if (mt_same(other, "reversed"))
        return mt_replacing(node, mt_format(syntax->arena, "%s.reversed()", mt_node_text(syntax, node)));
    if (mt_same(other, "-"))
        return mt_replacing(node, mt_fitted(syntax, node, mt_format(syntax->arena, "-%s", mt_node_text(syntax, node))));
    if (mt_same(other, "argument"))
        return site->arguments.count ? mt_replacing(node, mt_operand_text(syntax, site->arguments.items[0]))
                                     : (mt_rewriting){0};
    if (!mt_node_says(syntax, name, site->instruction->constant->name))
        other = mt_kotlin_name(syntax, other);
    return mt_same(other, "empty") ? splice(site, name->start, node->end, "empty()")
                                   : splice(site, name->start, name->end, other);
}

mt_rewriting mt_rewrite_call(const mt_origin_of_mutant *origin) {
    const char *name = origin->mutant->operator_name;
    if (mt_among(name, "remove-void-call remove-discarded-call"))
        return mt_rewrite_removal(origin);
    if (origin->node->kind != MT_NODE_CALL && origin->node->kind != MT_NODE_NEW)
        return (mt_rewriting){0};
    call site = {origin->syntax, origin->node, .instruction = &origin->scope->instructions[origin->at],
                 .replacement = origin->mutant->site.replacement};
    const mt_node *list = mt_child_of_kind(site.node, MT_NODE_ARGUMENTS);
    if (list)
        MT_EACH_CHILD(argument, list)
    MT_PUSH(site.syntax->arena, site.arguments, argument);
    return mt_among(name, "omit-argument drop-vararg")             ? drop_last_argument(&site)
           : mt_same(name, "swap-arguments")                       ? swap_arguments(&site)
           : mt_same(name, "null-argument")                        ? pass_null(&site)
           : mt_among(name, "unchecked-arithmetic plain-division") ? compute(&site)
           : *site.replacement                                     ? call_another(&site)
                                                                   : leave_out(&site);
}
