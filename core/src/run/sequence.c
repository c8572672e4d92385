#include "run/sequence.h"

#include <string.h>

/* How many of these units the build would run in one JVM. */
static uint32_t first_fork(const mt_session *session, mt_indexes units) {
    uint32_t per_fork = session->launch.suite->fork_every, count = 0;
    const mt_unit *all = session->units.items;
    while (count < units.count &&
           (!per_fork || all[units.items[count]].test_class / per_fork == all[units.items[0]].test_class / per_fork))
        count++;
    return count;
}

mt_trial mt_try_in_order(mt_worker *worker, const mt_lane *lane, mt_arena *arena, const mt_form *form, mt_plan plan) {
    mt_trial whole = {.unit = MT_NO_UNIT, .causes = "", .outcomes = MT_NEW(arena, mt_outcome, plan.units.count)};
    for (uint32_t done = 0; done < plan.units.count;) {
        if (done)
            mt_worker_end(worker);
        if (mt_crew_is_stopping(lane->session->crew) || !mt_worker_start(worker, lane, form)) {
            whole.ending = MT_STOPPED;
            break;
        }
        mt_plan part = plan;
        part.flags |= MT_RUN_STREAMS;
        part.units = (mt_indexes){plan.units.items + done, plan.units.count - done, 0};
        part.units.count = first_fork(lane->session, part.units);
        mt_trial trial = mt_try(worker, lane, arena, part);
        if (trial.ending > MT_SPUN) {
            trial.outcomes[trial.at].failure = trial.reason;
            part.units.count = trial.at + 1;
        }
        memcpy(whole.outcomes + done, trial.outcomes, part.units.count * sizeof(mt_outcome));
        MT_EACH (initialiser, trial.initialisers)
            MT_PUSH(arena, whole.initialisers, *initialiser);
        if (trial.ending != MT_PASSED && (whole.ending == MT_PASSED || trial.ending >= MT_DIED)) {
            whole.ending = trial.ending;
            whole.at = done + trial.at;
            whole.unit = trial.unit;
            whole.reason = trial.reason;
            whole.causes = trial.causes;
            whole.is_stuck = trial.is_stuck;
            whole.expected = trial.expected;
        }
        if (whole.ending == MT_STOPPED || (whole.ending != MT_PASSED && (plan.flags & MT_RUN_STOPS_AT_FAILURE)))
            break;
        done += part.units.count;
    }
    return whole;
}
