#include "run/judge.h"

#include "base/files.h"
#include "run/docket.h"
#include "run/reach.h"
#include "run/selection.h"

#include <string.h>

typedef struct {
    mt_judgement *out;
    mt_arena *arena;
    const mt_job *job;
    const mt_project *project;
    const mt_observer *observer;
    mt_crew *crew;
    mt_guard *guard;
    mt_weave weave;
    mt_strings unmutated;
    bool *has_differed; /* per mutant, in any suite so far */
    bool *is_announced;
    uint32_t suite, first_test; /* that is judging now */
} court;

static void phase(const court *self, const char *name, bool finished) {
    self->observer->phase(self->observer->context, name, finished);
}

static bool has_on_a_path(const mt_suite *suite, const char *path) {
    MT_EACH (patch, suite->patches)
        if (mt_strings_have(patch->paths, path))
            return true;
    return mt_strings_have(suite->class_path, path) || mt_strings_have(suite->module_path, path);
}

static bool judges_module(const mt_job *job, uint32_t suite, uint32_t module) {
    if (job->options.own_tests_only && job->suites.items[suite].module != module)
        return false;
    MT_EACH (path, job->modules.items[module].classes)
        if (has_on_a_path(&job->suites.items[suite], *path))
            return true;
    return false;
}

static bool is_settled(const mt_verdict *verdict) {
    return verdict->result == MT_CAUGHT || verdict->result == MT_TIMED_OUT;
}

static mt_indexes open_mutants(const court *self, mt_arena *arena) {
    bool *is_judged = MT_NEW(arena, bool, self->job->modules.count);
    for (uint32_t module = 0; module < self->job->modules.count; module++)
        is_judged[module] = judges_module(self->job, self->suite, module);
    mt_indexes open = {0};
    for (uint32_t mutant = 0; mutant < self->project->mutants.count; mutant++)
        if (self->project->mutants.items[mutant].to_judge && is_judged[self->project->mutants.items[mutant].module] &&
            !is_settled(&self->out->verdicts[mutant]))
            MT_PUSH(arena, open, mutant);
    return open;
}

/* A mutant that no suite has caught. */
static void conclude(court *self, uint32_t mutant) {
    mt_verdict *verdict = &self->out->verdicts[mutant];
    if (verdict->result == MT_PENDING)
        verdict->result = verdict->covered_by.count ? MT_MISSED : MT_NOT_COVERED;
    verdict->never_differed = verdict->result == MT_MISSED && !self->has_differed[mutant];
    self->is_announced[mutant] = true;
}

static void take_ruling(void *context, uint32_t mutant, const mt_ruling *ruling) {
    court *self = context;
    mt_verdict *verdict = &self->out->verdicts[mutant];
    verdict->fresh_jvm = ruling->fresh_jvm ? mt_strdup(self->arena, ruling->fresh_jvm) : verdict->fresh_jvm;
    if (ruling->result != MT_MISSED || verdict->result != MT_NO_VERDICT) {
        verdict->result = ruling->result == MT_MISSED ? MT_PENDING : ruling->result;
        verdict->reason = ruling->reason ? mt_strdup(self->arena, ruling->reason) : NULL;
        verdict->caught_by = ruling->unit == MT_NO_UNIT ? MT_NO_TEST : self->first_test + ruling->unit;
    }
    self->is_announced[mutant] = false;
    if (is_settled(verdict) || self->suite + 1 == self->job->suites.count) {
        conclude(self, mutant);
        mt_crew_announce(self->crew, mutant);
    }
}

static void add_tests(court *self, const mt_session *session) {
    self->first_test = self->out->tests.count;
    MT_EACH (unit, session->units) {
        const char *name = mt_strdup(self->arena, unit->name);
        MT_PUSH(
            self->arena, self->out->tests,
            (mt_test){name, mt_copy(self->arena, name, strcspn(name, "#")), self->suite, unit->warm_seconds, false});
        self->out->test_cases += unit->cases;
    }
}

/* Notes who reaches each mutant, and returns those that some test could notice. */
static mt_indexes cover(court *self, const mt_session *session, mt_indexes open) {
    mt_indexes noticeable = {0};
    mt_arena *scratch = mt_arena_new();
    bool has_tests = mt_units_between(session, scratch, 0, session->units.count).count > 0;
    MT_EACH (mutant, open) {
        const mt_reach *reach = &session->reach[*mutant];
        mt_indexes *covered_by = &self->out->verdicts[*mutant].covered_by;
        MT_EACH (unit, reach->reached_by)
            MT_PUSH(self->arena, *covered_by, self->first_test + *unit);
        if (reach->initialised_by != MT_NO_UNIT) {
            MT_PUSH(self->arena, *covered_by, self->first_test + reach->initialised_by);
            mt_sort_units(covered_by);
        }
        bool differs = reach->changes_initialiser || reach->changed_by.count;
        self->has_differed[*mutant] |= differs;
        if (has_tests && (differs || self->job->options.isolate || mt_judges_of(session, scratch, *mutant).count))
            MT_PUSH(session->arena, noticeable, *mutant);
    }
    mt_arena_free(scratch);
    return noticeable;
}

static void end_lane(void *context, uint32_t n) {
    mt_worker_end(&((mt_session *)context)->lanes.items[n].warm);
}

static bool hold_session(court *self, mt_session *session, mt_indexes open, mt_error *err) {
    phase(self, "record", false);
    if (!mt_record(session, err))
        return false;
    add_tests(self, session);
    phase(self, "record", true);
    phase(self, "judge", false);
    bool judged = mt_judge_docket(session, cover(self, session, open), take_ruling, self, err);
    for (size_t unit = 0; unit < session->units.count; unit++)
        self->out->tests.items[self->first_test + unit].flaky = session->units.items[unit].is_flaky;
    if (judged)
        phase(self, "judge", true);
    return judged;
}

static bool judge_with_suite(court *self, mt_error *err) {
    mt_arena *arena = mt_arena_new();
    mt_session session = {.arena = arena,
                          .weave = &self->weave,
                          .crew = self->crew,
                          .guard = self->guard,
                          .woven = {self->weave.paths, self->weave.probe_count, false, false},
                          .unmutated = {.copies = self->unmutated}};
    mt_indexes open = open_mutants(self, arena);
    bool ok = !open.count || mt_launch_prepare(&session.launch, arena, self->job, self->project,
                                               &self->job->suites.items[self->suite], err);
    if (ok && open.count) {
        session.class_names = mt_select_classes(arena, &session.launch);
        session.launch.workers =
            self->job->options.workers ? self->job->options.workers : mt_default_workers(self->job);
        for (uint32_t number = 1; number <= session.launch.workers; number++)
            MT_PUSH(arena, session.lanes, (mt_lane){.session = &session, .number = number});
    }
    if (session.class_names.count) {
        uv_mutex_init(&session.lock);
        uv_cond_init(&session.released);
        ok = hold_session(self, &session, open, err);
        mt_crew_work(self->crew, session.lanes.count, end_lane, &session, &(mt_error){0});
        uv_cond_destroy(&session.released);
        uv_mutex_destroy(&session.lock);
    }
    mt_arena_free(arena);
    return ok;
}

static bool judge_with_all_suites(court *self, mt_arena *arena, mt_error *err) {
    phase(self, "weave", false);
    if (!mt_guard_start(&self->guard, arena, self->job->home, err))
        return false;
    const char *scratch = mt_guard_scratch(self->guard);
    if (!mt_weave_project(&self->weave, arena, self->project, mt_format(arena, "%s/woven", scratch), err) ||
        !mt_write_plain(&self->unmutated, arena, self->project, NULL, mt_format(arena, "%s/unmutated", scratch), err))
        return false;
    phase(self, "weave", true);
    for (self->suite = 0; self->suite < self->job->suites.count; self->suite++)
        if (!judge_with_suite(self, err))
            return false;
    return true;
}

static void free_arena(void *arena) {
    mt_arena_free(arena);
}

bool mt_judge(mt_judgement *out, mt_arena *arena, const mt_job *job, const mt_project *project,
              const mt_observer *observer, mt_error *err) {
    size_t count = project->mutants.count, to_judge = 0;
    *out = (mt_judgement){.verdicts = MT_NEW(arena, mt_verdict, count)};
    for (size_t mutant = 0; mutant < count; mutant++) {
        to_judge += project->mutants.items[mutant].to_judge;
        out->verdicts[mutant].result = project->mutants.items[mutant].to_judge ? MT_PENDING : MT_SKIPPED;
        out->verdicts[mutant].caught_by = MT_NO_TEST;
    }
    /* The lanes fill this one under their lock, while the observer is free to use the caller's. */
    mt_arena *kept = mt_arena_new(), *scratch = mt_arena_new();
    mt_arena_defer(arena, free_arena, kept);
    court self = {.out = out, .arena = kept, .job = job, .project = project, .observer = observer};
    self.crew = mt_crew_new(observer);
    self.has_differed = MT_NEW(scratch, bool, count);
    self.is_announced = MT_NEW(scratch, bool, count);
    bool ok = !to_judge || judge_with_all_suites(&self, scratch, err);
    for (uint32_t mutant = 0; ok && mutant < count; mutant++) {
        if (self.is_announced[mutant])
            continue;
        conclude(&self, mutant);
        observer->verdict(observer->context, mutant);
    }
    mt_guard_end(self.guard);
    mt_crew_free(self.crew);
    mt_arena_free(scratch);
    return ok;
}
