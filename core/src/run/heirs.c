#include "run/heirs.h"

#include "run/reach.h"
#include "run/statics.h"

#include <stdlib.h>

static const double LIKELY_SHARE = 0.1, MOST_LIKELY_SECONDS = 1, STRANGERS_SECONDS = 4, MOST_SHARE = 0.8;

static bool may_register(const mt_session *session, uint32_t cls) {
    MT_EACH (initialiser, session->initialisers)
        if (initialiser->woven_class == cls && initialiser->may_register)
            return true;
    return false;
}

/* Returns false if there may be others. */
static bool add_heirs_of_classes(mt_indexes *heirs, const mt_session *session, mt_arena *arena, mt_indexes classes) {
    size_t class_count = session->weave->classes.count;
    bool *is_seen = MT_NEW(arena, bool, class_count), is_complete = true;
    for (size_t i = 0; i < classes.count; i++) {
        uint32_t cls = classes.items[i];
        /* What the search for tests runs is of no class. */
        is_complete &= cls < class_count;
        if (cls >= class_count || is_seen[cls])
            continue;
        is_seen[cls] = true;
        is_complete &= !may_register(session, cls);
        MT_EACH (unit, session->heirs[cls])
            MT_PUSH(arena, *heirs, *unit);
        MT_EACH (copier, session->copiers[cls])
            MT_PUSH(arena, classes, *copier);
    }
    return is_complete;
}

mt_heirs mt_find_heirs(const mt_session *session, mt_arena *arena, uint32_t mutant, mt_estate estate) {
    const mt_reach *reach = &session->reach[mutant];
    mt_heirs heirs = {.units = mt_judges_of(session, arena, mutant), .get_nothing = estate.is_empty};
    heirs.are_in_sight = add_heirs_of_classes(&heirs.units, session, arena, estate.classes) && !estate.is_unbounded &&
                         !reach->may_be_registered && !session->has_plain_tests;
    for (uint32_t unit = 0; estate.is_reader && unit < session->units.count; unit++)
        MT_EACH (method, session->units.items[unit].readers)
            if (estate.is_reader[*method])
                MT_PUSH(arena, heirs.units, unit);
    mt_sort_indexes(&heirs.units);
    mt_add_users(session, arena, &heirs.units);
    MT_EACH (unit, heirs.units)
        heirs.are_in_sight &= !mt_may_feed_others(&session->units.items[*unit]);
    /* It sees what the initialiser prints, say. */
    if (reach->changes_initialiser)
        heirs.units = mt_union(arena, heirs.units, mt_one_unit(arena, reach->initialised_by));
    heirs.units = mt_with_dependents(session, arena, heirs.units);
    return heirs;
}

mt_indexes mt_likely_heirs(const mt_session *session, mt_arena *arena, mt_ranking *ranking, uint32_t mutant,
                           mt_heirs all) {
    mt_indexes heirs = mt_copy_indexes(arena, all.units), likely = {0};
    mt_rank(ranking, arena, mutant, heirs);
    double left = 0;
    MT_EACH (unit, session->units)
        left += LIKELY_SHARE * unit->cold_seconds;
    left = left < MOST_LIKELY_SECONDS ? left : MOST_LIKELY_SECONDS;
    MT_EACH (index, heirs) {
        const mt_unit *unit = &session->units.items[*index];
        if (unit->cold_seconds > MOST_LIKELY_SECONDS)
            continue;
        left -= unit->warm_seconds;
        if (!unit->is_left_out && !unit->needs_fresh && left > 0)
            MT_PUSH(arena, likely, *index);
    }
    mt_sort_indexes(&likely);
    return likely;
}

static int quickest_first(const void *left, const void *right) {
    const mt_unit *a = *(mt_unit *const *)left, *b = *(mt_unit *const *)right;
    return a->cold_seconds != b->cold_seconds ? (a->cold_seconds > b->cold_seconds) * 2 - 1 : (a > b) - (a < b);
}

mt_indexes mt_without_slow_strangers(const mt_session *session, mt_arena *arena, mt_heirs heirs) {
    mt_indexes kept = {0}, whole = mt_units_between(session, arena, 0, session->units.count);
    if (!heirs.are_in_sight || !whole.count)
        return whole;
    bool *is_heir = MT_NEW(arena, bool, session->units.count);
    MT_EACH (unit, heirs.units)
        is_heir[*unit] = true;
    mt_unit **by_time = MT_NEW(arena, mt_unit *, whole.count);
    for (size_t i = 0; i < whole.count; i++)
        by_time[i] = &session->units.items[whole.items[i]];
    qsort(by_time, whole.count, sizeof(mt_unit *), quickest_first);
    double left = heirs.get_nothing ? 0 : STRANGERS_SECONDS;
    for (size_t i = 0; i < whole.count; i++) {
        uint32_t unit = by_time[i] - session->units.items;
        left -= is_heir[unit] ? 0 : by_time[i]->cold_seconds;
        if (is_heir[unit] || left > 0)
            MT_PUSH(arena, kept, unit);
    }
    mt_sort_indexes(&kept);
    MT_EACH (dependent, session->dependents)
        if (mt_indexes_have(kept, *dependent))
            kept = mt_union(arena, kept,
                            mt_units_between(session, arena, session->units.items[*dependent].needs_from, *dependent));
    /* The recording vouches for the whole suite, while a catch by a part of it needs a control run. */
    return mt_cold_seconds(session, kept, MT_NO_UNIT) < MOST_SHARE * mt_cold_seconds(session, whole, MT_NO_UNIT)
               ? kept
               : whole;
}
