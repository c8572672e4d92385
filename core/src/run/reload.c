#include "run/reload.h"

#include "run/examine.h"

#include <string.h>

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

/* Plain classes count nothing, so any count means that a library called the worker's own copy of the project. */
static bool ends_as(mt_ending ending, mt_trial *trial, mt_lane *lane, mt_arena *arena, mt_plan plan) {
    if (!lane->warm.jvm && !mt_worker_start(&lane->warm, lane, &lane->session->woven))
        return false;
    *trial = mt_try(&lane->warm, lane, arena, plan);
    if (trial->leftovers)
        mt_worker_end(&lane->warm);
    return trial->ending == ending && !trial->outcomes[0].counts.count && !trial->initialisers.count &&
           !mt_is_invalid_class(trial->causes);
}

mt_ruling mt_judge_reloaded(mt_lane *lane, mt_arena *arena, mt_strings plain, const mt_lead *lead) {
    const mt_session *session = lane->session;
    const mt_suite *suite = session->launch.suite;
    const mt_ruling unsure = {.result = MT_PENDING};
    if (lead->unit == MT_NO_UNIT || lead->ending > MT_FAILED || suite->module_path.count || suite->patches.count)
        return unsure;
    const mt_unit *unit = &session->units.items[lead->unit];
    const mt_test_class *tests = &session->classes.items[unit->test_class];
    if (unit->is_left_out || unit->needs_fresh || tests->may_clash || !*tests->name)
        return unsure;

    mt_plan mutated = {.units = mt_one_unit(arena, lead->unit),
                       .flags = MT_RUN_RECORDS | MT_RUN_STOPS_AT_FAILURE,
                       .is_out_of_order = true,
                       .reloaded = own_paths(session, arena, plain)};
    mt_plan unmutated = mutated;
    unmutated.reloaded = own_paths(session, arena, session->unmutated.copies);
    mt_trial trial, control;
    if (!ends_as(MT_FAILED, &trial, lane, arena, mutated) || mt_may_be_a_clash(trial.causes, trial.reason))
        return unsure;
    /* The failure that passed the warm guards needs no more of them. Any other gets the same three runs. */
    mutated.privacy = MT_OWN_CLASS;
    bool is_sure =
        (lead->reason && strcmp(lead->reason, trial.reason) == 0) ||
        (ends_as(MT_PASSED, &control, lane, arena, unmutated) && ends_as(MT_FAILED, &trial, lane, arena, mutated));
    return is_sure ? (mt_ruling){.result = MT_CAUGHT, .unit = lead->unit, .reason = trial.reason} : unsure;
}
