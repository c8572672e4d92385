#include "run/judge.h"

#include "base/files.h"
#include "run/cache.h"
#include "run/clock.h"
#include "run/costs.h"
#include "run/docket.h"
#include "run/record.h"

#include <string.h>

typedef struct {
    mt_judgement *out;
    mt_arena *arena, *scratch;
    const mt_job *job;
    const mt_project *project;
    const mt_observer *observer;
    mt_crew *crew;
    mt_guard *guard;
    mt_weave weave;
    mt_strings unmutated;
    bool *has_differed; /* per mutant, in any suite so far */
    bool *is_new;       /* to any suite so far */
    bool *is_announced;
    mt_cache cache;
    /* Of the suite that is judging now. */
    uint32_t suite, first_test;
    mt_recall *recall;
    mt_session *session;
    mt_indexes published; /* per test of its ledger */
} court;

static void phase(const court *self, const char *name, bool finished) {
    self->observer->phase(self->observer->context, name, finished);
}

static bool judges_module(const mt_job *job, uint32_t suite, uint32_t module) {
    if (job->options.own_tests_only && job->suites.items[suite].module != module)
        return false;
    MT_EACH (path, job->modules.items[module].classes)
        if (mt_suite_has(&job->suites.items[suite], *path))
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

/* Gives a test of the ledger its place in the judgement. */
static uint32_t publish_test(court *self, uint32_t index) {
    const mt_ledger *ledger = self->recall->ledger;
    while (self->published.count <= index)
        MT_PUSH(ledger->arena, self->published, MT_NO_TEST);
    if (self->published.items[index] == MT_NO_TEST) {
        const mt_known_test *test = &ledger->tests.items[index];
        const char *name = mt_strdup(self->arena, test->name);
        self->published.items[index] = self->out->tests.count;
        self->out->test_cases += test->cases;
        MT_PUSH(self->arena, self->out->tests,
                (mt_test){name, mt_copy(self->arena, name, strcspn(name, "#")), self->suite, test->seconds, false, 0});
    }
    return self->published.items[index];
}

static void publish_tests(court *self) {
    const mt_ledger *ledger = self->recall->ledger;
    MT_EACH (group, ledger->groups) {
        MT_EACH (test, group->tests) {
            uint32_t place = publish_test(self, *test);
            self->out->tests.items[place].flaky = ledger->tests.items[*test].is_flaky;
        }
    }
}

static void note_coverage(court *self, mt_verdict *verdict, const mt_ledger_entry *entry) {
    mt_indexes *covered_by = &verdict->covered_by;
    while (covered_by->count && covered_by->items[covered_by->count - 1] >= self->first_test)
        covered_by->count--;
    MT_EACH (test, entry->reached_by)
        MT_PUSH(self->arena, *covered_by, publish_test(self, *test));
    mt_sort_indexes(covered_by);
}

/* Adds what this suite has made of the mutant to its verdict. Returns whether no other suite will be asked. */
static bool take_entry(court *self, uint32_t mutant) {
    const mt_question *question = &self->recall->questions[mutant];
    const mt_ledger_entry *entry = question->entry;
    mt_verdict *verdict = &self->out->verdicts[mutant];
    note_coverage(self, verdict, entry);
    self->has_differed[mutant] |= entry->changed_by.count > 0;
    self->is_new[mutant] |= question->was_tried || !question->was_known;
    verdict->is_reused = !self->is_new[mutant];
    verdict->fresh_jvm = entry->fresh_jvm ? mt_strdup(self->arena, entry->fresh_jvm) : verdict->fresh_jvm;
    if (entry->finding != MT_FOUND_MISSED || verdict->result != MT_NO_VERDICT) {
        static const mt_result results[] = {[MT_NOT_TRIED] = MT_NO_VERDICT,
                                            [MT_FOUND_MISSED] = MT_PENDING,
                                            [MT_FOUND_CAUGHT] = MT_CAUGHT,
                                            [MT_FOUND_TIMED_OUT] = MT_TIMED_OUT};
        verdict->result = results[entry->finding];
        verdict->reason = entry->reason ? mt_strdup(self->arena, entry->reason) : nullptr;
        verdict->caught_by = entry->catcher == MT_UNKNOWN ? MT_NO_TEST : publish_test(self, entry->catcher);
    }
    self->is_announced[mutant] = false;
    return is_settled(verdict) || self->suite + 1 == self->job->suites.count;
}

static void take_ruling(void *context, const mt_matter *matter) {
    court *self = context;
    self->out->verdicts[matter->mutant].spent = matter->seconds;
    mt_count_ruling(self->session, matter->mutant, &matter->ruling);
    self->is_announced[matter->mutant] = false;
    if (mt_recall_ruling(self->recall, self->session, matter->mutant, &matter->ruling, matter->lead.trace) &&
        take_entry(self, matter->mutant)) {
        conclude(self, matter->mutant);
        mt_crew_announce(self->crew, matter->mutant);
    }
}

static void end_lane(void *context, uint32_t n) {
    mt_worker_end(&((mt_session *)context)->lanes.items[n].warm);
}

static bool record_and_judge(court *self, mt_session *session, mt_error *err) {
    phase(self, "record", false);
    if (!mt_record(session, err))
        return false;
    phase(self, "record", true);
    mt_indexes to_try = session->lacks_tests ? (mt_indexes){0} : mt_recall_recording(self->recall, session);
    if (session->lacks_tests)
        return true;
    publish_tests(self);
    phase(self, "judge", false);
    bool judged = mt_judge_docket(session, to_try, take_ruling, self, err);
    mt_recall_close(self->recall, session, judged);
    mt_add_floor(session);
    for (size_t unit = 0; unit < session->units.count; unit++) {
        uint32_t place = publish_test(self, self->recall->tests[unit]);
        self->out->tests.items[place].spent += (double)session->units.items[unit].microseconds / 1e6;
    }
    if (judged)
        phase(self, "judge", true);
    return judged;
}

/* Only once a JVM is needed. */
static bool weave(court *self, mt_error *err) {
    mt_arena *arena = self->scratch;
    phase(self, "weave", false);
    if (!mt_guard_start(&self->guard, arena, self->job->home, err))
        return false;
    const char *scratch = mt_guard_scratch(self->guard);
    if (!mt_weave_project(&self->weave, arena, self->project, mt_format(arena, "%s/woven", scratch), err) ||
        !mt_write_plain(&self->unmutated, arena, self->project, nullptr, mt_format(arena, "%s/unmutated", scratch),
                        err))
        return false;
    phase(self, "weave", true);
    return true;
}

static bool hold_session(court *self, const mt_launch *launch, mt_strings class_names, mt_error *err) {
    if (!self->guard && !weave(self, err))
        return false;
    mt_session session = {.arena = mt_arena_new(),
                          .weave = &self->weave,
                          .crew = self->crew,
                          .guard = self->guard,
                          .launch = *launch,
                          .woven = {.copies = self->weave.paths, .probes = self->weave.probe_count},
                          .unmutated = {.copies = self->unmutated},
                          .class_names = class_names,
                          .is_narrow = self->recall->is_narrow,
                          .traces = self->recall->ledger->inventory != nullptr,
                          .timings = &self->out->timings};
    for (uint32_t number = 1; number <= launch->workers; number++)
        MT_PUSH(session.arena, session.lanes, (mt_lane){.session = &session, .number = number});
    uv_mutex_init(&session.lock);
    uv_cond_init(&session.released);
    self->session = &session;
    double start = mt_now();
    bool ok = record_and_judge(self, &session, err);
    mt_crew_work(self->crew, session.lanes.count, end_lane, &session, &(mt_error){0});
    self->out->timings.available += (mt_now() - start) * launch->workers;
    self->session = nullptr;
    uv_cond_destroy(&session.released);
    uv_mutex_destroy(&session.lock);
    mt_arena_free(session.arena);
    return ok;
}

static bool judge_with_suite(court *self, mt_arena *arena, mt_error *err) {
    mt_indexes open = open_mutants(self, arena);
    mt_launch launch;
    if (!open.count)
        return true;
    if (!mt_launch_prepare(&launch, arena, self->job, self->project, &self->job->suites.items[self->suite], err))
        return false;
    launch.workers = self->job->options.workers ? self->job->options.workers : mt_default_workers(self->job);
    const char *no_reuse = nullptr;
    self->recall = mt_cache_recall(&self->cache, arena, &launch, open, &no_reuse);
    self->out->no_reuse = no_reuse ? mt_strdup(self->arena, no_reuse) : self->out->no_reuse;
    self->first_test = self->out->tests.count;
    self->published = (mt_indexes){0};
    for (mt_strings class_names; (class_names = mt_recall_plan(self->recall, arena)).count;)
        if (!hold_session(self, &launch, class_names, err))
            return false;
    publish_tests(self);
    MT_EACH (mutant, open)
        if (self->recall->questions[*mutant].is_settled && !self->is_announced[*mutant])
            take_entry(self, *mutant);
    return true;
}

static bool judge_with_all_suites(court *self, mt_error *err) {
    bool ok = true;
    self->cache = mt_cache_open(self->scratch, self->job, self->project);
    for (self->suite = 0; ok && self->suite < self->job->suites.count; self->suite++) {
        mt_arena *arena = mt_arena_new();
        ok = judge_with_suite(self, arena, err);
        mt_arena_free(arena);
    }
    return ok;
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
    court self = {.out = out, .arena = kept, .scratch = scratch, .job = job, .project = project, .observer = observer};
    self.crew = mt_crew_new(observer);
    self.has_differed = MT_NEW(scratch, bool, count);
    self.is_new = MT_NEW(scratch, bool, count);
    self.is_announced = MT_NEW(scratch, bool, count);
    bool ok = !to_judge || judge_with_all_suites(&self, err);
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
