#include "run/warming.h"

enum { MOST_WARM_FAILURES = 2 };

static mt_trial try_unmutated(mt_lane *lane, mt_arena *arena, mt_plan plan) {
    bool is_first = !mt_is_warmed(&lane->warm, plan.units.items[0]);
    if (!mt_worker_start(&lane->warm, lane, &lane->session->woven))
        return (mt_trial){.ending = MT_STOPPED};
    plan.flags = MT_RUN_STOPS_AT_FAILURE | (is_first ? MT_RUN_STREAMS : 0);
    plan.is_out_of_order = is_first;
    return mt_try(&lane->warm, lane, arena, plan);
}

bool mt_plan_passes_warm(mt_lane *lane, mt_arena *arena, mt_plan plan) {
    bool is_first = !mt_is_warmed(&lane->warm, plan.units.items[0]);
    if (try_unmutated(lane, arena, plan).ending == MT_PASSED)
        return true;
    /* A failed run often clears up what made it fail, and the worker is then as good as any. */
    if (is_first || !lane->warm.jvm || try_unmutated(lane, arena, plan).ending != MT_PASSED)
        mt_worker_end(&lane->warm);
    return false;
}

void mt_clean_up(mt_lane *lane, mt_arena *arena, mt_indexes units) {
    if (lane->warm.is_dirty &&
        (!units.count || try_unmutated(lane, arena, (mt_plan){.units = units}).ending != MT_PASSED ||
         lane->warm.is_dirty))
        mt_worker_end(&lane->warm);
}

bool mt_passes_warm(mt_lane *lane, mt_arena *arena, uint32_t unit, mt_privacy privacy) {
    return mt_plan_passes_warm(lane, arena, (mt_plan){.units = mt_one_unit(arena, unit), .privacy = privacy});
}

/* The other guards would see a mutant fill a cache, so where none is known a long unit is spared its first run. */
static bool needs_warming(const mt_worker *worker, const mt_session *session, uint32_t index) {
    const mt_unit *unit = &session->units.items[index];
    if (mt_is_warmed(worker, index))
        return false;
    return !worker->jvm || !mt_is_long(unit) || unit->has_first_use || unit->builds.count || unit->changes_settings;
}

/* Whether a unit's first failure in the worker is no clash, and so may be what a mutant left there. Ends the worker. */
static bool may_be_spoilt(mt_lane *lane, mt_arena *arena, const mt_trial *failed) {
    mt_plan plan = {.units = mt_one_unit(arena, failed->unit), .flags = MT_RUN_STOPS_AT_FAILURE, .privacy = MT_ALONE};
    bool may_be = failed->ending == MT_FAILED && lane->warm.has_had_a_mutant &&
                  mt_try(&lane->warm, lane, arena, plan).ending == MT_FAILED;
    mt_worker_end(&lane->warm);
    return may_be;
}

bool mt_warm_up(mt_lane *lane, mt_arena *arena, mt_indexes units, bool may_start_over) {
    const mt_worker *worker = &lane->warm;
    mt_indexes cold = {0};
    MT_EACH (unit, units)
        if (needs_warming(worker, lane->session, *unit))
            MT_PUSH(arena, cold, *unit);
    mt_trial trial = cold.count ? try_unmutated(lane, arena, (mt_plan){.units = cold}) : (mt_trial){0};
    if (trial.ending != MT_PASSED && may_be_spoilt(lane, arena, &trial))
        return may_start_over && mt_warm_up(lane, arena, units, false);
    if (trial.ending != MT_PASSED && trial.ending != MT_STOPPED) {
        mt_unit *unit = &lane->session->units.items[trial.unit];
        unit->is_suspect = true;
        unit->needs_fresh = ++unit->warm_failures >= MOST_WARM_FAILURES;
        lane->session->classes.items[unit->test_class].may_clash = true;
    }
    return trial.ending == MT_PASSED;
}
