#include "run/fresh.h"

#include "base/files.h"
#include "run/examine.h"
#include "run/reach.h"
#include "run/reload.h"
#include "run/sequence.h"
#include "run/solo.h"
#include "run/statics.h"

#include <string.h>

enum { MOST_DEATHS = 3 };
/* A quicker suite finds a catch about as soon as a JVM for the likeliest tests would. */
static const double SLOW_SUITE_SECONDS = 8;

/* Tests that take this long are likely to gain more from the C2 compiler than it costs. */
static const double C2_SECONDS = 20;

typedef struct {
    const mt_lane *lane;
    mt_arena *arena;
    mt_form form;
    mt_lead lead;
} hearing;

static bool may_clash(const mt_session *session, uint32_t unit) {
    return session->classes.items[session->units.items[unit].test_class].may_clash;
}

/* A clash would be over by now, and nothing can bring another. */
static bool fails_again(const hearing *self, mt_worker *worker, const mt_trial *trial) {
    const mt_session *session = self->lane->session;
    const mt_unit *unit = &session->units.items[trial->unit];
    if (!worker->jvm || trial->ending != MT_FAILED || unit->needs_fresh || unit->warm_failures || unit->has_wavered ||
        may_clash(session, trial->unit) || mt_may_be_a_clash(trial->causes, trial->reason))
        return false;
    mt_plan plan = {
        .units = mt_one_unit(self->arena, trial->unit), .flags = MT_RUN_STOPS_AT_FAILURE, .privacy = MT_OWN_CLASS};
    return mt_try(worker, self->lane, self->arena, plan).ending == MT_FAILED;
}

static bool repeats_the_lead(const hearing *self, const mt_trial *trial) {
    const mt_lead *lead = &self->lead;
    /* The loop that ran out of fuel there has filled the heap here. */
    if (lead->ending == MT_SPUN && lead->unit == trial->unit && trial->at == 0 && mt_is_out_of_heap(trial))
        return true;
    return lead->reason && lead->ending == trial->ending && lead->unit == trial->unit &&
           strcmp(lead->reason, trial->reason) == 0;
}

/* Whether the one unit of a hurried plan may only have lacked the time for its first-use work. It then gets that. */
static bool was_hurried(const hearing *self, mt_plan *plan, const mt_trial *late) {
    const mt_session *session = self->lane->session;
    if (!plan->hurries || !late->expected || late->is_stuck || !mt_may_hurry_too_much(session))
        return false;
    plan->hurries = mt_pass_unmutated(self->lane, self->arena, plan->units, MT_SHARED);
    return !plan->hurries || session->units.items[late->unit].cold_seconds > late->expected;
}

/* Runs the units until one thing has happened often enough to be believed. */
static mt_trial try_until_sure(hearing *self, mt_plan *plan) {
    mt_session *session = self->lane->session;
    mt_trial earlier = {.ending = MT_PASSED};
    for (uint32_t deaths = 0;;) {
        mt_worker worker = {0};
        mt_trial trial = mt_try_in_order(&worker, self->lane, self->arena, &self->form, *plan);
        bool is_alone = plan->privacy == MT_ALONE, is_sure = true;
        if ((trial.ending == MT_OVERDUE || trial.ending == MT_OVERWORKED) && was_hurried(self, plan, &trial))
            continue;
        /* No other JVM has a part in that. */
        bool fills_its_heap = mt_is_out_of_heap(&trial) && !may_clash(session, trial.unit);
        if (trial.ending == MT_DIED)
            is_sure = ++deaths == MOST_DEATHS;
        else if (trial.ending == MT_OVERDUE || trial.ending == MT_OVERWORKED)
            is_sure = trial.ending == MT_OVERWORKED ? self->form.optimises : is_alone;
        else if (trial.ending != MT_PASSED && trial.ending != MT_STOPPED)
            is_sure = (is_alone && earlier.ending == trial.ending) ||
                      (fills_its_heap && mt_is_out_of_heap(&earlier) && earlier.unit == trial.unit) ||
                      (repeats_the_lead(self, &trial) && (is_alone || !may_clash(session, trial.unit))) ||
                      mt_is_invalid_class(trial.causes) || fails_again(self, &worker, &trial);
        mt_worker_end(&worker);
        if (earlier.ending == MT_FAILED && (trial.ending == MT_PASSED || trial.at > earlier.at)) {
            session->units.items[earlier.unit].is_suspect = true;
            session->classes.items[session->units.items[earlier.unit].test_class].may_clash = true;
            is_sure &= trial.ending == MT_PASSED || ++deaths >= MOST_DEATHS;
        }
        if (is_sure)
            return trial;
        bool stays_shared = trial.ending == MT_OVERWORKED || (fills_its_heap && earlier.ending == MT_PASSED);
        earlier = trial;
        self->form.optimises |= trial.ending == MT_OVERWORKED;
        plan->privacy = stays_shared ? plan->privacy : MT_ALONE;
    }
}

/* MT_PENDING if the units fail in this order without the mutant too. The recording vouches for the whole suite. */
static mt_ruling hear(hearing *self, mt_indexes units, bool is_whole_suite) {
    bool has_spun = self->lead.ending == MT_SPUN && units.count == 1;
    bool was_late = self->lead.ending == MT_OVERDUE || self->lead.ending == MT_OVERWORKED;
    /* A control run cannot measure the first-use work that only a mutant leads into, so a warm worker must have seen
     * none. */
    mt_plan plan = {.units = units,
                    .flags = MT_RUN_STOPS_AT_FAILURE,
                    .privacy = self->lead.ending == MT_OVERDUE ? MT_ALONE : MT_SHARED,
                    .is_out_of_order =
                        true, /* even in the whole suite, a mutant may pass such work on to a later unit */
                    .hurries = !mt_may_hurry_too_much(self->lane->session) || (has_spun && !self->lead.is_tainted)};
    /* A slow loop gets the compiler that it would have under the build. */
    self->form.optimises |= self->lead.ending == MT_OVERWORKED || self->lead.ending == MT_SPUN ||
                            mt_cold_seconds(self->lane->session, units, MT_NO_UNIT) > C2_SECONDS;
    mt_trial trial = try_until_sure(self, &plan);
    mt_ruling ruling = {MT_CAUGHT, trial.unit, trial.reason, self->lead.why, plan.privacy == MT_ALONE, false};
    if (trial.ending == MT_PASSED || trial.ending == MT_STOPPED)
        return (mt_ruling){
            trial.ending == MT_PASSED ? MT_MISSED : MT_PENDING, MT_NO_UNIT, nullptr, self->lead.why, false, false};
    if (trial.ending == MT_DIED || mt_is_invalid_class(trial.causes))
        return (mt_ruling){MT_NO_VERDICT, MT_NO_UNIT, trial.reason, self->lead.why, false, false};
    if (trial.ending == MT_OVERDUE || trial.ending == MT_OVERWORKED)
        ruling.result = MT_TIMED_OUT;
    bool is_vouched_for = trial.ending != MT_BROKE && (is_whole_suite || repeats_the_lead(self, &trial) ||
                                                       (ruling.result == MT_TIMED_OUT && (has_spun || was_late)));
    /* A class's tear-down may count on all its tests. */
    const mt_unit *all = self->lane->session->units.items;
    size_t needed = trial.at + 1;
    while (needed < units.count && all[units.items[needed]].test_class == all[trial.unit].test_class)
        needed++;
    units.count = needed;
    if (!is_vouched_for && !mt_pass_unmutated(self->lane, self->arena, units, plan.privacy))
        ruling.result = is_whole_suite ? MT_NO_VERDICT : MT_PENDING;
    return ruling;
}

/* Tests that take less than a JVM's start are not worth trying one by one. */
static bool is_worth_trying_alone(const mt_session *session, const mt_lead *lead, mt_indexes units) {
    if (lead->unit == MT_NO_UNIT || units.count == 1 || session->units.items[lead->unit].is_left_out ||
        session->units.items[lead->unit].needs_from != lead->unit || session->units.items[lead->unit].fails_alone)
        return false;
    return lead->ending != MT_PASSED || mt_cold_seconds(session, units, lead->unit) > MT_JVM_START_SECONDS;
}

static bool is_open(mt_ruling ruling) {
    return ruling.result == MT_PENDING || ruling.result == MT_MISSED;
}

mt_indexes mt_candidates_of(const mt_session *session, mt_arena *arena, uint32_t mutant, const mt_lead *lead) {
    if (lead->needs_only_heirs)
        return mt_without_slow_strangers(session, arena, lead->heirs);
    if (lead->needs_whole_suite)
        return mt_units_between(session, arena, 0, session->units.count);
    mt_indexes units = mt_judges_of(session, arena, mutant), kept = {0};
    mt_add_users(session, arena, &units);
    MT_EACH (unit, units)
        if (!lead->leaves_long_units || !mt_is_long(&session->units.items[*unit]))
            MT_PUSH(arena, kept, *unit);
    return kept;
}

static mt_ruling hear_all(hearing *self, uint32_t mutant) {
    const mt_session *session = self->lane->session;
    mt_indexes whole = mt_units_between(session, self->arena, 0, session->units.count);
    mt_indexes units = mt_candidates_of(session, self->arena, mutant, &self->lead);
    mt_ruling ruling = {.result = MT_PENDING};
    if (!self->lead.has_guessed) {
        bool is_slow = mt_cold_seconds(session, units, MT_NO_UNIT) > SLOW_SUITE_SECONDS;
        if (is_worth_trying_alone(session, &self->lead, units)) {
            ruling = hear(self, mt_one_unit(self->arena, self->lead.unit), false);
            self->lead.ending = self->lead.ending == MT_OVERDUE ? MT_PASSED : self->lead.ending;
        }
        if (is_open(ruling) && self->lead.suspects.count && is_slow)
            ruling = hear(self, self->lead.suspects, false);
        self->lead.has_guessed = true;
        if (is_open(ruling) && is_slow && !session->launch.job->options.isolate)
            return (mt_ruling){.result = MT_PENDING};
    }
    if (is_open(ruling)) {
        units = mt_without_strangers(self->lane, self->arena, mutant, units);
        ruling = hear(self, units, units.count == whole.count);
    }
    if (ruling.result == MT_PENDING && units.count < whole.count)
        ruling = hear(self, whole, true);
    return ruling;
}

mt_ruling mt_judge_fresh(mt_lane *lane, mt_arena *arena, uint32_t mutant, mt_lead *lead) {
    const mt_session *session = lane->session;
    const mt_project *project = session->launch.project;
    const char *directory = mt_format(arena, "%s/plain-%u", mt_guard_scratch(session->guard), lane->number);
    hearing self = {.lane = lane, .arena = arena, .lead = *lead};
    mt_ruling ruling = {.result = MT_PENDING};
    mt_error err;
    if (!mt_write_plain(&self.form.copies, arena, project, &project->mutants.items[mutant], directory, &err))
        mt_crew_fail(session->crew, &err);
    else if (lead->may_reload && !lead->has_guessed)
        ruling = mt_judge_reloaded(lane, arena, mutant, self.form.copies, &self.lead);
    if (ruling.result == MT_PENDING && !mt_crew_is_stopping(session->crew))
        ruling = hear_all(&self, mutant);
    mt_remove_tree(directory);
    *lead = self.lead;
    return ruling;
}
