#include "run/reload.h"

#include "run/examine.h"
#include "run/revival.h"
#include "run/solo.h"

#include <string.h>

/* A slower run gains more from a JVM of its own, with C2 and a free heap, than from warm libraries. */
static const double LONGEST_SECONDS = 20;

/* The suite's class path, less its libraries. */
static mt_strings own_paths(const mt_session *session, mt_arena *arena, mt_strings copies) {
    const mt_project *project = session->launch.project;
    mt_strings paths = {0};
    MT_EACH (path, session->launch.suite->class_path)
        for (size_t entry = 0; entry < project->entries.count; entry++)
            if (strcmp(project->entries.items[entry].path, *path) == 0)
                MT_PUSH(arena, paths, copies.items[entry]);
    return paths;
}

mt_plan mt_reload_plan(const mt_session *session, mt_arena *arena, mt_indexes units, mt_strings copies) {
    return (mt_plan){.units = units,
                     .flags = MT_RUN_RECORDS | MT_RUN_STOPS_AT_FAILURE | (units.count > 1 ? MT_RUN_STREAMS : 0),
                     .is_out_of_order = true,
                     .hurries = true,
                     .reloaded = own_paths(session, arena, copies)};
}

bool mt_suite_reloads(const mt_session *session) {
    return !session->launch.suite->module_path.count && !session->launch.suite->patches.count;
}

static bool can_reload(const mt_session *session, mt_indexes units) {
    MT_EACH (index, units) {
        const mt_unit *unit = &session->units.items[*index];
        const mt_test_class *tests = &session->classes.items[unit->test_class];
        if (unit->is_left_out || unit->needs_fresh || tests->may_clash || !*tests->name)
            return false;
    }
    return true;
}

bool mt_may_reload_all(const mt_session *session, mt_arena *arena, uint32_t mutant, const mt_lead *lead) {
    if (!lead->heirs.are_in_sight || !mt_suite_reloads(session) || session->launch.suite->fork_every)
        return false;
    MT_EACH (index, lead->heirs.units) {
        const mt_unit *unit = &session->units.items[*index];
        if (unit->may_register || (unit->has_first_use && !unit->builds.count))
            return false;
    }
    mt_indexes units = mt_candidates_of(session, arena, mutant, lead);
    return can_reload(session, units) && mt_cold_seconds(session, units, MT_NO_UNIT) < LONGEST_SECONDS;
}

typedef struct {
    mt_lane *lane;
    mt_arena *arena;
    mt_strings mutated, unmutated;
} hearing;

/* MT_BROKE if the run says nothing. Plain classes have no probes, so a count means that a library called the worker's
 * own copy of the project. */
static mt_trial try_reloaded(const hearing *self, mt_strings copies, mt_indexes units, mt_privacy privacy) {
    mt_worker *worker = &self->lane->warm;
    if (!mt_worker_start(worker, self->lane, &self->lane->session->woven))
        return (mt_trial){.ending = MT_BROKE};
    mt_plan plan = mt_reload_plan(self->lane->session, self->arena, units, copies);
    plan.privacy = privacy;
    mt_trial trial = mt_try(worker, self->lane, self->arena, plan);
    if (trial.leftovers)
        mt_worker_end(worker);
    bool is_void = trial.initialisers.count || mt_is_invalid_class(trial.causes) ||
                   (trial.ending == MT_FAILED && mt_may_be_a_clash(trial.causes, trial.reason));
    for (size_t position = 0; position < units.count; position++)
        is_void |= trial.outcomes[position].counts.count > 0;
    trial.ending = is_void ? MT_BROKE : trial.ending;
    return trial;
}

static mt_ruling hear(const hearing *self, mt_indexes units, const mt_lead *lead) {
    const mt_session *session = self->lane->session;
    const mt_ruling unsure = {.result = MT_PENDING};
    if (!can_reload(session, units))
        return unsure;
    mt_trial trial = try_reloaded(self, self->mutated, units, MT_SHARED);
    if (trial.ending != MT_FAILED)
        return trial.ending == MT_PASSED ? (mt_ruling){.result = MT_MISSED, .unit = MT_NO_UNIT} : unsure;
    /* The failure that passed the warm guards needs no more of them. Any other gets the same three runs. */
    units.count = trial.at + 1;
    if (!(lead->reason && strcmp(lead->reason, trial.reason) == 0)) {
        if (try_reloaded(self, self->unmutated, units, MT_SHARED).ending != MT_PASSED)
            return unsure;
        mt_trial again = try_reloaded(self, self->mutated, units, MT_OWN_CLASS);
        if (again.ending != MT_FAILED || again.unit != trial.unit)
            return unsure;
    }
    return (mt_ruling){.result = MT_CAUGHT, .unit = trial.unit, .reason = trial.reason, .was_reloaded = true};
}

mt_ruling mt_judge_reloaded(mt_lane *lane, mt_arena *arena, uint32_t mutant, mt_strings plain, mt_lead *lead) {
    mt_session *session = lane->session;
    const hearing self = {lane, arena, plain, session->unmutated.copies};
    mt_ruling ruling = {.result = MT_PENDING};
    const mt_reach *reach = &session->reach[mutant];
    if (!mt_suite_reloads(session) || (reach->is_near_first_use && !mt_reload_revives(lane, arena, reach->changed_by)))
        return ruling;
    if (lead->unit != MT_NO_UNIT && (ruling = hear(&self, mt_one_unit(arena, lead->unit), lead)).result != MT_MISSED)
        return ruling;
    /* A guess that has passed is not worth a JVM. */
    lead->unit = lead->ending == MT_PASSED ? MT_NO_UNIT : lead->unit;
    if (lead->suspects.count && (ruling = hear(&self, lead->suspects, lead)).result != MT_MISSED)
        return ruling;
    lead->suspects.count = 0;
    if (session->launch.suite->fork_every ||
        (lead->needs_whole_suite &&
         !(lead->may_reload_all && session->reload_credit >= 0 && mt_reload_revives(lane, arena, lead->heirs.units))))
        return (mt_ruling){.result = MT_PENDING};
    mt_indexes units = mt_without_strangers(lane, arena, mutant, mt_candidates_of(session, arena, mutant, lead));
    if (!units.count)
        return lead->has_spoilt_a_worker ? (mt_ruling){.result = MT_PENDING} : ruling;
    if (mt_cold_seconds(session, units, MT_NO_UNIT) > LONGEST_SECONDS)
        return (mt_ruling){.result = MT_PENDING};
    ruling = hear(&self, units, lead);
    if (lead->needs_whole_suite)
        session->reload_credit += ruling.result == MT_PENDING ? -1 : 1;
    if (ruling.result == MT_MISSED && lead->has_spoilt_a_worker)
        ruling.result = MT_PENDING;
    return ruling;
}
