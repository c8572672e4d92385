#include "run/ranking.h"

#include "run/statics.h"

#include <stdlib.h>
#include <string.h>

enum { REMEMBERED = 6 };

typedef struct {
    atomic_uint units[REMEMBERED]; /* each is one more than its index, so that 0 is none */
    atomic_uint next;
    atomic_uint heir; /* the same, of the last that caught what an initialiser built */
} catchers;

struct mt_ranking {
    const mt_session *session;
    catchers *of_method, *of_class;
};

typedef struct {
    double cost;
    uint32_t unit;
} candidate;

mt_ranking *mt_ranking_new(mt_session *session) {
    mt_ranking *ranking = MT_NEW(session->arena, mt_ranking, 1);
    *ranking = (mt_ranking){session, MT_NEW(session->arena, catchers, session->weave->methods.count),
                            MT_NEW(session->arena, catchers, session->weave->classes.count)};
    return ranking;
}

static uint32_t catches_by(const catchers *past, uint32_t unit) {
    uint32_t catches = 0;
    for (size_t i = 0; i < REMEMBERED; i++)
        catches += past->units[i] == unit + 1;
    return catches;
}

static int cheapest_first(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : (a->unit > b->unit) - (a->unit < b->unit);
}

void mt_rank(mt_ranking *ranking, mt_arena *arena, uint32_t mutant, mt_indexes units) {
    const mt_session *session = ranking->session;
    mt_indexes methods = session->weave->mutants[mutant].methods;
    if (units.count < 2 || !methods.count)
        return;
    const mt_woven_method *method = &session->weave->methods.items[methods.items[0]];
    const char *class_name = session->weave->classes.items[method->owner].name;
    size_t outer_length = strcspn(class_name, "$");
    candidate *candidates = MT_NEW(arena, candidate, units.count);
    for (size_t i = 0; i < units.count; i++) {
        const mt_unit *unit = &session->units.items[units.items[i]];
        double odds = 1 + 20 * catches_by(&ranking->of_method[methods.items[0]], units.items[i]) +
                      2 * catches_by(&ranking->of_class[method->owner], units.items[i]);
        /* shop.CartTest is about shop.Cart. */
        odds *= strncmp(unit->name, class_name, outer_length) == 0 ? 3 : 1;
        odds *= units.items[i] == session->reach[mutant].last_catcher ? 10000 : 1;
        /* Its catch would have to be confirmed in a JVM of its own. */
        odds /= mt_leaves_unseen_state(unit) ? 100 : 1;
        odds /= unit->has_cost_a_worker ? 1000 : 1;
        candidates[i] = (candidate){(unit->warm_seconds + MT_LAUNCH_SECONDS) / odds, units.items[i]};
    }
    qsort(candidates, units.count, sizeof *candidates, cheapest_first);
    for (size_t i = 0; i < units.count; i++)
        units.items[i] = candidates[i].unit;
}

static void remember(catchers *past, uint32_t unit) {
    past->units[past->next++ % REMEMBERED] = unit + 1;
}

void mt_ranking_learn(mt_ranking *ranking, uint32_t mutant, uint32_t catcher, bool is_heir) {
    const mt_weave *weave = ranking->session->weave;
    MT_EACH (method, weave->mutants[mutant].methods) {
        remember(&ranking->of_method[*method], catcher);
        remember(&ranking->of_class[weave->methods.items[*method].owner], catcher);
        if (is_heir)
            ranking->of_method[*method].heir = ranking->of_class[weave->methods.items[*method].owner].heir =
                catcher + 1;
    }
}

uint32_t mt_last_heir(const mt_ranking *ranking, uint32_t mutant) {
    const mt_weave *weave = ranking->session->weave;
    mt_indexes methods = weave->mutants[mutant].methods;
    uint32_t near = methods.count ? ranking->of_method[methods.items[0]].heir : 0;
    uint32_t far = methods.count ? ranking->of_class[weave->methods.items[methods.items[0]].owner].heir : 0;
    return near ? near - 1 : far ? far - 1 : MT_NO_UNIT;
}
