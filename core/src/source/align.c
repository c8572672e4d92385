#include "source/align.h"

#include "mutants/methods.h"
#include "source/likeness.h"

enum { MOST_PAIRS = 1 << 20 }; /* in one statement */

/* The sites and spots of statements that share lines. Order is trusted only within one. */
typedef struct {
    mt_indexes sites;
    MT_LIST(const mt_spot *) spots;
} passage;

static int larger(int a, int b) {
    return a > b ? a : b;
}

static bool always_makes_code(const mt_spot *spot) {
    return spot->kind != MT_SITE_CONSTANT && spot->kind != MT_SITE_STORE;
}

/* Adds the best alignment of the passage. */
static void align_passage(mt_alignment *whole, const mt_scope *scope, const mt_syntax *syntax, const passage *part) {
    size_t sites = part->sites.count, spots = part->spots.count, width = spots + 1;
    if (!spots || sites * spots > MOST_PAIRS)
        return;
    bool *is_used = MT_NEW(scope->arena, bool, spots);
    /* The worth of a pair, of the best alignment of all before it, and of the best from it on. */
    struct {
        int pair, before, from;
    } *cells = mt_alloc(scope->arena, sizeof *cells * (sites + 1) * width);
    for (size_t i = 0; i < sites; i++)
        for (size_t j = 0, at = i * width; j < spots; j++, at++) {
            cells[at].pair = mt_likeness(scope, part->sites.items[i], syntax, part->spots.items[j]);
            cells[at + width + 1].before =
                larger(cells[at].before + cells[at].pair, larger(cells[at + 1].before, cells[at + width].before));
        }
    for (size_t i = sites; i-- > 0;)
        for (size_t j = spots, at = i * width + spots - 1; j-- > 0; at--)
            cells[at].from =
                larger(cells[at].pair + cells[at + width + 1].from, larger(cells[at + 1].from, cells[at + width].from));
    int best = cells[0].from;
    for (size_t i = 0; i < sites; i++) {
        mt_match *match = &whole->matches[part->sites.items[i]];
        size_t choices = 0;
        bool can_go_without = false;
        for (size_t j = 0, at = i * width; j <= spots; j++, at++) {
            can_go_without |= cells[at].before + cells[at + width].from == best;
            if (j < spots && cells[at].pair && cells[at].before + cells[at].pair + cells[at + width + 1].from == best) {
                match->node = part->spots.items[j]->node;
                is_used[j] = true;
                choices++;
            }
        }
        match->is_possible = choices > 0;
        if (can_go_without || choices != 1)
            match->node = nullptr;
    }
    for (size_t j = 0; j < spots; j++)
        whole->has_idle_spot |= !is_used[j] && always_makes_code(part->spots.items[j]);
    whole->worth += best;
}

static bool is_written_site(const mt_scope *scope, uint32_t at) {
    return scope->sites[at].kind && scope->origins[at].provenance == MT_WRITTEN_HERE &&
           scope->origins[at].first_copy == at;
}

static mt_alignment align_body(const mt_scope *scope, const mt_syntax *syntax, const mt_body *body) {
    uint32_t top = body->node->line, count = body->node->last_line - top + 1;
    int *opened = MT_NEW(scope->arena, int, count + 1); /* per line: statements that start, less those that end */
    MT_EACH (spot, body->spots) {
        opened[spot->first_line - top]++;
        opened[spot->node->last_line - top]--;
    }
    passage **passage_of = MT_NEW(scope->arena, passage *, count);
    for (int line = 0, open = 0; line < (int)count; open += opened[line++])
        passage_of[line] = open ? passage_of[line - 1] : MT_NEW(scope->arena, passage, 1);
    MT_EACH (spot, body->spots)
        MT_PUSH(scope->arena, passage_of[spot->first_line - top]->spots, spot);
    for (uint32_t at = 0; at < scope->code->count; at++)
        if (is_written_site(scope, at) && scope->origins[at].line - top < count)
            MT_PUSH(scope->arena, passage_of[scope->origins[at].line - top]->sites, at);
    mt_alignment whole = {.body = body->node, .matches = MT_NEW(scope->arena, mt_match, scope->code->count)};
    for (uint32_t line = 0; line < count; line++)
        if (!line || passage_of[line] != passage_of[line - 1])
            align_passage(&whole, scope, syntax, passage_of[line]);
    return whole;
}

static bool has_fitting_name(const mt_scope *scope, const mt_syntax *syntax, const mt_node *body) {
    const char *method = mt_to_utf8(scope->arena, scope->method->name);
    const mt_node *name = mt_child_named(body, "name");
    bool is_lambda = mt_is_lambda(scope->method);
    if (!syntax->is_kotlin)
        return body->kind == MT_NODE_LAMBDA ? is_lambda : name && mt_node_says(syntax, name, method);
    if (body->kind == MT_NODE_LAMBDA)
        return is_lambda || mt_find_attribute(scope->cls->attributes, "EnclosingMethod");
    if (!name)
        return mt_begins(method, "get") || mt_begins(method, "set") || mt_begins(method, "is");
    const char *written = mt_node_text(syntax, name);
    const char *annotations = mt_copy(scope->arena, syntax->text + body->start, name->start - body->start);
    return !is_lambda && (*written == '`' || strstr(method, written) || strstr(annotations, "JvmName"));
}

mt_alignment mt_align(const mt_scope *scope, const mt_syntax *syntax, mt_bodies bodies) {
    uint32_t count = scope->code->count, first_line = UINT32_MAX, last_line = 0;
    for (uint32_t at = 0; at < count; at++)
        if (scope->origins[at].provenance == MT_WRITTEN_HERE && (is_written_site(scope, at) || at + 1 == count)) {
            first_line = scope->origins[at].line < first_line ? scope->origins[at].line : first_line;
            last_line = scope->origins[at].line > last_line ? scope->origins[at].line : last_line;
        }
    mt_alignment best = {.matches = MT_NEW(scope->arena, mt_match, count), .worth = -1, .has_idle_spot = true};
    MT_EACH (body, bodies) {
        if (body->node->line > first_line || body->node->last_line < last_line ||
            !has_fitting_name(scope, syntax, body->node))
            continue;
        mt_alignment other = align_body(scope, syntax, body);
        if (other.worth > best.worth) {
            best = other;
        } else if (other.worth == best.worth) {
            best.body = nullptr;
            for (uint32_t at = 0; at < count; at++)
                if (best.matches[at].node != other.matches[at].node)
                    best.matches[at].node = nullptr;
        }
    }
    return best;
}
