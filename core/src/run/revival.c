#include "run/revival.h"

#include "run/reach.h"
#include "run/reload.h"

static bool revives(mt_lane *lane, mt_arena *arena, uint32_t index) {
    const mt_session *session = lane->session;
    mt_plan plan = mt_reload_plan(session, arena, mt_one_unit(arena, index), session->woven.copies);
    if (!mt_worker_start(&lane->warm, lane, &session->woven))
        return false;
    /* A library can only remember what has run here before. */
    bool has_run = mt_is_warmed(&lane->warm, index);
    mt_trial trial = mt_try(&lane->warm, lane, arena, plan);
    if (!has_run && trial.ending == MT_PASSED)
        trial = mt_try(&lane->warm, lane, arena, plan);
    if (trial.leftovers)
        mt_worker_end(&lane->warm);
    mt_sort_counts(&trial.outcomes[0].counts);
    MT_EACH (count, session->units.items[index].first_use)
        if (mt_count_in(trial.outcomes[0].counts, count->probe) < count->count)
            return false;
    return trial.ending == MT_PASSED;
}

bool mt_reload_revives(mt_lane *lane, mt_arena *arena, mt_indexes units) {
    MT_EACH (index, units) {
        mt_unit *unit = &lane->session->units.items[*index];
        if (unit->first_use.count && unit->revival == MT_UNTRIED)
            unit->revival = revives(lane, arena, *index) ? MT_REVIVES : MT_STAYS_DONE;
        if (unit->revival == MT_STAYS_DONE)
            return false;
    }
    return true;
}
