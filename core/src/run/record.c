#include "run/record.h"

#include "run/again.h"
#include "run/examine.h"
#include "run/leaks.h"
#include "run/reach.h"
#include "run/sequence.h"
#include "run/statics.h"

#include <math.h>
#include <string.h>

typedef struct {
    mt_session *session;
    mt_arena *arenas[2]; /* of the first two lanes; the others start with the judging */
    mt_recording recording;
} recorder;

static void add_units(mt_session *session, mt_reports found) {
    MT_EACH (report, found) {
        const char *class_name = report->texts[2];
        uint32_t unit = session->units.count, classes = session->classes.count;
        if (!classes || strcmp(session->classes.items[classes - 1].name, class_name) != 0)
            MT_PUSH(session->arena, session->classes,
                    (mt_test_class){.name = mt_strdup(session->arena, class_name), .first_unit = unit});
        session->classes.items[session->classes.count - 1].unit_count++;
        MT_PUSH(session->arena, session->units,
                (mt_unit){.key = mt_strdup(session->arena, report->texts[0]),
                          .name = mt_strdup(session->arena, report->texts[1]),
                          .test_class = session->classes.count - 1,
                          .needs_from = unit});
    }
}

static void discover(void *context, uint32_t n) {
    recorder *self = context;
    mt_session *session = self->session;
    mt_lane *lane = &session->lanes.items[n];
    mt_reports found = {0};
    if (!mt_worker_start(&lane->warm, lane, &session->woven))
        return;
    mt_trial search = mt_discover(&lane->warm, lane, self->arenas[n], session->class_names, &found);
    if (n > 0 || search.ending == MT_STOPPED)
        return;
    if (search.ending == MT_PASSED) {
        add_units(session, found);
        self->recording.initialisers = search.initialisers;
        return;
    }
    mt_error err;
    mt_fail(&err,
            mt_is_invalid_class(search.causes) ? MT_OWN_FAULT
            : search.ending == MT_DIED         ? MT_BAD_INPUT
                                               : MT_RED_SUITE,
            "%s\nCheck these settings against the build's:\n%s", search.reason,
            mt_launch_describe(self->arenas[n], &session->launch));
    mt_crew_fail(session->crew, &err);
}

static void note_cold_seconds(mt_session *session, const mt_outcome *outcomes) {
    for (uint32_t unit = 0; unit < session->units.count; unit++)
        session->units.items[unit].cold_seconds = fmax(session->units.items[unit].cold_seconds, outcomes[unit].seconds);
}

static void run_forward(recorder *self, mt_privacy privacy) {
    mt_session *session = self->session;
    mt_lane *lane = &session->lanes.items[0];
    mt_arena *arena = self->arenas[0];
    mt_plan plan = {.units = mt_units_between(session, arena, 0, session->units.count),
                    .flags = MT_RUN_RECORDS,
                    .privacy = privacy};
    mt_trial trial = mt_try_in_order(&lane->warm, lane, arena, &session->woven, plan);
    self->recording.first = trial.outcomes;
    MT_EACH (initialiser, trial.initialisers)
        MT_PUSH(arena, self->recording.initialisers, *initialiser);
    note_cold_seconds(session, trial.outcomes);
    for (size_t unit = 0; unit < session->units.count; unit++)
        if (trial.outcomes[unit].seconds > session->first_use_seconds)
            session->first_use_seconds = trial.outcomes[unit].seconds;
    session->first_use_waits = session->first_use_seconds;
    session->is_timed = true;
}

static void run_backward(recorder *self, const mt_lane *lane, mt_worker *worker) {
    mt_session *session = self->session;
    mt_arena *arena = self->arenas[lane->number - 1];
    mt_plan plan = {.flags = MT_RUN_STREAMS, .is_out_of_order = true};
    self->recording.backward = MT_NEW(arena, mt_outcome, session->units.count);
    for (uint32_t left = session->units.count; left && !mt_crew_is_stopping(session->crew);) {
        plan.units = (mt_indexes){0};
        for (uint32_t unit = left; unit > 0; unit--)
            MT_PUSH(arena, plan.units, unit - 1);
        if (!mt_worker_start(worker, lane, &session->woven))
            return;
        mt_trial trial = mt_try(worker, lane, arena, plan);
        if (trial.ending > MT_SPUN)
            trial.outcomes[trial.at].failure = trial.reason;
        for (uint32_t position = 0; position < (trial.ending > MT_SPUN ? trial.at + 1 : plan.units.count); position++)
            self->recording.backward[--left] = trial.outcomes[position];
    }
}

static void run_backward_aside(recorder *self) {
    mt_worker aside = {0};
    run_backward(self, &self->session->lanes.items[0], &aside);
    mt_worker_end(&aside);
}

static void run_both_ways(void *context, uint32_t n) {
    recorder *self = context;
    mt_lane *lane = &self->session->lanes.items[n];
    if (n == 1) {
        run_backward(self, lane, &lane->warm);
        return;
    }
    run_forward(self, MT_SHARED);
    if (self->session->lanes.count == 1)
        run_backward_aside(self);
}

static mt_indexes failed_in(const mt_session *session, mt_arena *arena, const mt_outcome *outcomes) {
    mt_indexes failed = {0};
    for (uint32_t unit = 0; unit < session->units.count; unit++)
        if (outcomes[unit].failure && !session->units.items[unit].is_flaky)
            MT_PUSH(arena, failed, unit);
    return failed;
}

/* Records anew with nothing else running, and returns the units that still fail. */
static mt_indexes record_alone(recorder *self, mt_indexes failed) {
    mt_session *session = self->session;
    MT_EACH (lane, session->lanes)
        mt_worker_end(&lane->warm);
    session->is_timed = false;
    run_forward(self, MT_ALONE);
    MT_EACH (unit, failed)
        session->units.items[*unit].is_suspect |= !self->recording.first[*unit].failure;
    return failed_in(session, self->arenas[0], self->recording.first);
}

/* Tests that look for their own class files, or that define module layers, pass again this way. */
static void weave_less(recorder *self, mt_indexes failed) {
    mt_session *session = self->session;
    MT_EACH (unit, failed)
        session->woven.opens_layers |= strstr(self->recording.first[*unit].failure, "mutastic.probe.Probe") != nullptr;
    mt_strings copies = {0};
    const mt_project *project = session->launch.project;
    for (size_t entry = 0; entry < project->entries.count; entry++)
        MT_PUSH(session->arena, copies,
                project->entries.items[entry].is_tests ? project->entries.items[entry].path
                                                       : session->woven.copies.items[entry]);
    session->woven.copies = copies;
    session->has_plain_tests = true;
}

static void make_green(void *context, uint32_t n) {
    recorder *self = context;
    mt_session *session = self->session;
    mt_arena *arena = self->arenas[n];
    mt_indexes failed = failed_in(session, arena, self->recording.first);
    session->lacks_tests = failed.count && session->is_narrow;
    if (session->lacks_tests)
        return;
    if (failed.count)
        failed = record_alone(self, failed);
    if (!failed.count || !mt_refuse_if_red(&session->lanes.items[n], arena, failed, &self->recording))
        return;
    failed = failed_in(session, arena, self->recording.first);
    if (!failed.count)
        return;
    weave_less(self, failed);
    failed = record_alone(self, failed);
    MT_EACH (unit, failed)
        session->units.items[*unit].needs_plain = true;
    /* The backward run met the same obstacle. */
    run_backward_aside(self);
}

static void examine(void *context, uint32_t n) {
    recorder *self = context;
    /* Only now, since even a disabled test has its instance made, and all runs must count alike. */
    for (size_t unit = 0; unit < self->session->units.count; unit++)
        self->session->units.items[unit].is_left_out |= self->recording.first[unit].was_skipped;
    mt_examine_recording(&self->session->lanes.items[n], self->arenas[n], &self->recording);
}

static bool run_stages(recorder *self, mt_error *err) {
    mt_session *session = self->session;
    uint32_t lanes = session->lanes.count < 2 ? 1 : 2;
    mt_crew_count(session->crew, 0, 0);
    if (!mt_crew_work(session->crew, lanes, discover, self, err))
        return false;
    self->recording.second = MT_NEW(self->arenas[0], mt_outcome, session->units.count);
    self->recording.third = MT_NEW(self->arenas[0], mt_outcome, session->units.count);
    mt_crew_count(session->crew, 0, 3 * session->units.count);
    if (!mt_crew_work(session->crew, lanes, run_both_ways, self, err) ||
        !mt_crew_work(session->crew, 1, make_green, self, err))
        return false;
    if (session->lacks_tests)
        return true;
    note_cold_seconds(session, self->recording.backward);
    return mt_record_again(session, &self->recording, self->arenas, lanes, err) &&
           mt_crew_work(session->crew, 1, examine, self, err);
}

bool mt_record(mt_session *session, mt_error *err) {
    recorder self = {.session = session, .arenas = {mt_arena_new(), mt_arena_new()}};
    mt_index_probes(session);
    bool recorded = run_stages(&self, err);
    if (recorded && session->allows_one_jvm) {
        /* All that was learnt of its tests was learnt beside other JVMs. */
        mt_worker_end(&session->lanes.items[0].warm);
        session->units.count = session->classes.count = 0;
        session->is_timed = false;
        recorded = run_stages(&self, err);
    }
    if (recorded && !session->lacks_tests) {
        mt_find_reach(session, &self.recording);
        mt_find_builders(session, &self.recording);
        mt_find_exposed(session, &self.recording);
    }
    mt_arena_free(self.arenas[0]);
    mt_arena_free(self.arenas[1]);
    return recorded;
}
