/* The table of operators, and the choice among them. */
#include "mutants/operators/operator.h"

#include "base/text.h"

#include <strings.h>

enum { DEFAULTS = 1, PIT = 2, STRONGER = 4, ALL = 8 };

const mt_operator mt_operators[] = {
#define OPERATOR(function, name, site, sets, mutator)                                                                  \
    {name, MT_SITE_##site, sets, MT_PIT(mutator), mt_operator_##function},
#include "mutants/operators/operators.def"
#undef OPERATOR
};
const size_t mt_operator_count = sizeof mt_operators / sizeof *mt_operators;
static_assert(sizeof mt_operators / sizeof *mt_operators <= 64, "a choice of operators is 64 bits");

static const struct {
    const char *name;
    unsigned members;
} sets[] = {
    {"defaults", DEFAULTS},
    {"pit", PIT},
    {"stronger", DEFAULTS | PIT | STRONGER},
    {"all", DEFAULTS | PIT | STRONGER | ALL},
};
enum { SET_COUNT = sizeof sets / sizeof *sets };

const mt_operator *mt_find_operator(const char *name) {
    for (size_t i = 0; name && i < mt_operator_count; i++)
        if (strcasecmp(mt_operators[i].name, name) == 0)
            return &mt_operators[i];
    return nullptr;
}

static uint64_t named(const char *name) {
    const mt_operator *one = mt_find_operator(name);
    uint64_t chosen = one ? 1ULL << (one - mt_operators) : 0;
    for (size_t set = 0; set < SET_COUNT; set++)
        for (size_t i = 0; i < mt_operator_count && strcasecmp(sets[set].name, name) == 0; i++)
            chosen |= (uint64_t)((mt_operators[i].sets & sets[set].members) != 0) << i;
    return chosen;
}

static bool unknown(mt_arena *arena, const char *name, mt_error *err) {
    mt_strings valid = {0};
    for (size_t i = 0; i < SET_COUNT + mt_operator_count; i++)
        MT_PUSH(arena, valid, i < SET_COUNT ? sets[i].name : mt_operators[i - SET_COUNT].name);
    return mt_fail(err, MT_BAD_INPUT, "Unknown operator '%s'. %s", name, mt_suggest(arena, name, valid));
}

/* A list that starts by removing starts from the defaults. */
bool mt_choose_operators(uint64_t *chosen, mt_arena *arena, const char *list, mt_error *err) {
    mt_strings words = mt_split(arena, mt_join(arena, mt_split(arena, list ? list : "", ' '), ","), ',');
    *chosen = !words.count || *words.items[0] == '-' ? named("defaults") : 0;
    MT_EACH (word, words) {
        bool removes = **word == '-';
        uint64_t these = named(*word + removes);
        if (!these)
            return unknown(arena, *word + removes, err);
        *chosen = removes ? *chosen & ~these : *chosen | these;
    }
    return true;
}

static bool has_site(const mt_scope *scope, uint32_t at, mt_site_kind kind) {
    return kind == MT_SITE_BODY ? at == 0 : kind == MT_SITE_NONE || scope->sites[at].kind == kind;
}

void mt_apply_operators(mt_candidates *candidates, const mt_scope *scope, uint32_t at, uint64_t chosen) {
    if (at > 0 && !scope->sites[at].kind)
        return;
    for (size_t i = 0; i < mt_operator_count; i++)
        if (chosen >> i & 1 && has_site(scope, at, mt_operators[i].site))
            mt_operators[i].propose(&(mt_place){.scope = scope,
                                                .arena = scope->classes->arena,
                                                .at = at,
                                                .instruction = &scope->instructions[at],
                                                .step = &scope->steps[at],
                                                .site = scope->sites[at],
                                                .next = {.proposer = &mt_operators[i], .at = at},
                                                .candidates = candidates});
}
