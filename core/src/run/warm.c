#include "run/warm.h"

#include "classfile/names.h"
#include "run/examine.h"
#include "run/reach.h"
#include "run/statics.h"
#include "run/warming.h"

#include <string.h>

enum { BATCH_GROWTH = 4, MOST_PROOFS = 3, MOST_CASE_FAILURES = 3 };
/* A batch runs in the build's order, so a long one would put a slow test before a likelier quick one. */
static const double LONGEST_BATCH_SECONDS = 0.05;
static const double CHEAP_SECONDS = 1;

typedef struct {
    mt_lane *lane;
    mt_arena *arena;
    const mt_woven_mutant *woven;
    mt_lead *lead;
    bool may_put_off;
    mt_indexes *dirtiers; /* the units that first left the worker dirty */
} hearing;

static mt_unit *unit_of(const hearing *self, uint32_t index) {
    return &self->lane->session->units.items[index];
}

/* Ends the warm hearing. The first reason given stands, and so does the first unit. */
static mt_ruling refer(const hearing *self, const char *why, const mt_trial *trial) {
    mt_lead *lead = self->lead;
    lead->why = lead->why ? lead->why : why;
    if (trial && trial->ending != MT_PASSED && lead->ending == MT_PASSED) {
        lead->unit = trial->unit;
        lead->ending = trial->ending;
        /* These cost the worker before it can confirm them, so a second JVM does. */
        lead->reason = trial->ending == MT_EXITED || mt_is_out_of_heap(trial) ? trial->reason : nullptr;
    }
    return (mt_ruling){.result = MT_PENDING, .unit = MT_NO_UNIT};
}

static bool has_probe(mt_counts counts, uint32_t probe, bool or_any_other) {
    MT_EACH (count, counts)
        if ((count->probe == probe) != or_any_other)
            return true;
    return false;
}

/* Why the mutant may have left its mark on what the JVM keeps, or nullptr. The worker reports only the mutant's own
 * probe and those of first-use code. */
static const char *find_taint(const hearing *self, const mt_trial *trial, size_t positions) {
    MT_EACH (initialiser, trial->initialisers)
        if (has_probe(initialiser->counts, self->woven->change, false))
            return "it ran while a class was initialised";
    for (size_t position = 0; position < positions; position++)
        if (has_probe(trial->outcomes[position].counts, self->woven->change, true))
            return "it led into code that runs only on first use";
    return nullptr;
}

/* *is_sound says whether the worker can go on. */
static mt_trial try_mutated(const hearing *self, mt_plan plan, bool *is_sound) {
    plan.flags |= MT_RUN_STOPS_AT_FAILURE | (self->lane->session->traces ? MT_RUN_TRACES : 0);
    plan.mutant = self->woven;
    mt_trial trial = mt_try(&self->lane->warm, self->lane, self->arena, plan);
    MT_EACH (count, trial.trace)
        MT_PUSH(self->arena, self->lead->trace, self->lane->session->method_of[count->probe]);
    const char *taint = find_taint(self, &trial, plan.units.count);
    self->lead->needs_whole_suite |= taint != nullptr;
    self->lead->has_left_state |= trial.has_left_state;
    if (trial.is_dirty && !self->dirtiers->count)
        *self->dirtiers = plan.units;
    self->lead->is_tainted |= taint || trial.initialisers.count;
    *is_sound = self->lane->warm.jvm && !taint && !trial.leftovers;
    if (!*is_sound) {
        const char *loss = trial.ending == MT_EXITED ? "it ended the JVM"
                           : trial.ending == MT_DIED ? "its worker died"
                                                     : "a test ran past its time";
        refer(self, taint ? taint : trial.leftovers ? trial.leftovers : loss, &trial);
        mt_worker_end(&self->lane->warm);
    }
    return trial;
}

static mt_test_class *class_of(const hearing *self, uint32_t unit) {
    return &self->lane->session->classes.items[unit_of(self, unit)->test_class];
}

static bool may_be_the_weaving(const mt_trial *failed) {
    return mt_is_invalid_class(failed->causes) || strstr(failed->causes, "Timeout") ||
           strstr(failed->causes, "TimedOut") || strstr(failed->reason, "timeout of");
}

static mt_privacy privacy_to_confirm(const hearing *self, const mt_trial *failed) {
    return class_of(self, failed->unit)->may_clash || mt_may_be_a_clash(failed->causes, failed->reason) ? MT_ALONE
                                                                                                        : MT_OWN_CLASS;
}

static bool has_failed_by_the_mutant(const hearing *self, const mt_trial *trial) {
    return trial->ending == MT_FAILED && has_probe(trial->outcomes[0].counts, self->woven->change, false);
}

/* A JUnit class that runs as a whole can run a case by its name. If those keep failing, it needs its order. */
static bool can_choose_cases(const mt_unit *unit) {
    return (mt_begins(unit->key, "junit3:") || mt_begins(unit->key, "junit4:")) && unit->cases > 1 &&
           unit->case_failures < MOST_CASE_FAILURES;
}

/* The guards of `confirm`, on the one case that failed. Has no unit if the whole class must say. */
static mt_ruling confirm_case(const hearing *self, const mt_trial *failed) {
    const mt_ruling unsure = {.result = MT_PENDING, .unit = MT_NO_UNIT};
    mt_unit *unit = unit_of(self, failed->unit);
    mt_plan plan = {.units = mt_one_unit(self->arena, failed->unit),
                    .flags = MT_RUN_STOPS_AT_FAILURE,
                    .cases = {(const char *[]){failed->failed_case}, 1, 0}};
    if (!can_choose_cases(unit) || !strchr(failed->failed_case, '#'))
        return unsure;
    if (self->may_put_off && mt_hold_would_wait(self->lane->session, failed->unit, privacy_to_confirm(self, failed)))
        return (mt_ruling){.result = MT_PENDING, .unit = failed->unit};
    if (mt_try(&self->lane->warm, self->lane, self->arena, plan).ending != MT_PASSED) {
        unit->case_failures++;
        return unsure;
    }
    bool is_sound = false;
    plan.privacy = privacy_to_confirm(self, failed);
    mt_trial again = try_mutated(self, plan, &is_sound);
    return is_sound && has_failed_by_the_mutant(self, &again)
               ? (mt_ruling){MT_CAUGHT, failed->unit, again.reason, nullptr, plan.privacy == MT_ALONE, false}
               : unsure;
}

/* A catch is: the unit failed with the mutant on, passes with it off, and fails again with it on and no clash about. */
static mt_ruling confirm(const hearing *self, const mt_trial *failed) {
    mt_test_class *tests = class_of(self, failed->unit);
    if (may_be_the_weaving(failed))
        return refer(self, "woven code is slower, and a test has a time limit", failed);
    mt_ruling by_case = confirm_case(self, failed);
    if (by_case.unit != MT_NO_UNIT)
        return by_case;
    if (!self->lane->warm.jvm)
        return refer(self, "its test did not pass again without it", failed);
    mt_privacy privacy = privacy_to_confirm(self, failed);
    if (self->may_put_off && mt_hold_would_wait(self->lane->session, failed->unit, privacy))
        return (mt_ruling){.result = MT_PENDING, .unit = failed->unit};
    mt_plan plan = {.units = mt_one_unit(self->arena, failed->unit), .privacy = privacy}, control = plan;
    /* Cases after the one that failed prove nothing. Frameworks count a case before or after it has run. */
    control.case_limit = failed->cases + 2;
    /* A clash can only make this one fail, which convicts nobody. */
    control.privacy = privacy == MT_ALONE ? MT_ALONE : MT_SHARED;
    if (!mt_plan_passes_warm(self->lane, self->arena, control)) {
        /* It is the mutant's doing, or else chance or a clash, which cannot be relied on to recur. */
        unit_of(self, failed->unit)->has_wavered = true;
        self->lead->has_spoilt_a_worker = true;
        return refer(self, "its test did not pass again without it", failed);
    }
    bool is_sound = false;
    mt_trial again = try_mutated(self, plan, &is_sound);
    if (!is_sound)
        return refer(self, nullptr, nullptr);
    if (has_failed_by_the_mutant(self, &again))
        return (mt_ruling){MT_CAUGHT, failed->unit, again.reason, nullptr, privacy == MT_ALONE, false};
    /* After other units, it may have been their doing. By itself it has given two answers. */
    if (again.ending == MT_PASSED && (failed->at == 0 || privacy == MT_ALONE)) {
        unit_of(self, failed->unit)->is_suspect = true;
        tests->may_clash = true;
    }
    return refer(self, "its test did not fail twice", nullptr);
}

/* The same three runs for a loop, the third of which must prove it endless. */
static mt_ruling confirm_endless(const hearing *self, const mt_trial *spun) {
    mt_plan plan = {.units = mt_one_unit(self->arena, spun->unit), .flags = MT_RUN_WATCHES_LAPS};
    bool is_sound = false;
    if (!mt_passes_warm(self->lane, self->arena, spun->unit, MT_SHARED) ||
        !try_mutated(self, plan, &is_sound).is_endless || !is_sound)
        return refer(self, "a loop ran out of fuel, and the clock decides on plain code", spun);
    return (mt_ruling){.result = MT_TIMED_OUT,
                       .unit = spun->unit,
                       .reason = mt_format(self->arena, "%s never ends: a loop keeps coming back to the same state",
                                           unit_of(self, spun->unit)->name)};
}

/* A unit that passed has only missed the mutant if it met it as it did in the recording. */
static void check_misses(const hearing *self, mt_indexes batch, const mt_trial *trial) {
    for (uint32_t position = 0; position < (trial->ending == MT_PASSED ? batch.count : trial->at); position++) {
        const mt_unit *unit = unit_of(self, batch.items[position]);
        bool met_it = unit->is_noisy || has_probe(trial->outcomes[position].counts, self->woven->change, false);
        if (!met_it || mt_leaves_unseen_state(unit)) {
            refer(self, met_it ? "a test that reaches it has first-use code" : "a test did not reach it again",
                  nullptr);
            self->lead->needs_whole_suite |= !met_it || mt_may_feed_others(unit);
        }
    }
}

/* Takes the next units off the front of *ranked, and puts them in the build's order. */
static mt_indexes next_batch(const hearing *self, mt_indexes *ranked, size_t size) {
    mt_indexes batch = {0};
    for (double seconds = 0; ranked->count && batch.count < size; ranked->items++, ranked->count--) {
        const mt_unit *unit = unit_of(self, ranked->items[0]);
        if (unit->needs_fresh) {
            refer(self, "a test that reaches it passes only in a new JVM, or after others", nullptr);
            continue;
        }
        seconds += unit->warm_seconds;
        if (batch.count && seconds > LONGEST_BATCH_SECONDS)
            break;
        MT_PUSH(self->arena, batch, ranked->items[0]);
    }
    mt_sort_indexes(&batch);
    return batch;
}

/* Returns the units after this position to where the batch came from. */
static void put_back(mt_indexes *ranked, mt_indexes batch, uint32_t position) {
    for (size_t rest = batch.count - 1; rest > position; rest--, ranked->count++)
        *--ranked->items = batch.items[rest];
}

/* Whether the worker was lost to a wait, or to work or allocation that no fuel counts. Others then shun that unit. */
static bool ran_away(const hearing *self, const mt_trial *trial) {
    bool has_run_away =
        trial->ending == MT_OVERWORKED || trial->ending == MT_OVERDUE || strstr(trial->causes, "OutOfMemoryError");
    if (has_run_away)
        unit_of(self, trial->unit)->has_cost_a_worker = true;
    return has_run_away;
}

static mt_ruling hear(hearing self, mt_ranking *ranking, uint32_t mutant, mt_warm_pass pass) {
    mt_lane *lane = self.lane;
    mt_arena *arena = self.arena;
    mt_indexes changed_by = lane->session->reach[mutant].changed_by, ranked = {0};
    size_t changing = 0;
    MT_EACH (index, changed_by) {
        const mt_unit *unit = unit_of(&self, *index);
        changing += !unit->is_left_out;
        if (!unit->is_left_out && mt_is_long(unit) == (pass == MT_LONG_UNITS) &&
            (pass != MT_CHEAP_UNITS || unit->cold_seconds < CHEAP_SECONDS))
            MT_PUSH(arena, ranked, *index);
    }
    if (mt_judges_of(lane->session, arena, mutant).count > changing)
        refer(&self, "a test builds on one that reaches it, or needs plain classes", nullptr);
    mt_rank(ranking, arena, mutant, ranked);

    /* After a loop, or one runaway, the other units still run, since one may fail outright. That spares the wait for
     * the clock, and keeps the result from depending on which test came first. */
    mt_ruling endless = {.result = MT_PENDING};
    for (size_t size = 1, spins = 0, runaways = 0; ranked.count; size = spins ? 1 : size * BATCH_GROWTH) {
        mt_plan plan = {.units = next_batch(&self, &ranked, size), .is_short_of_fuel = endless.result != MT_PENDING};
        if (!plan.units.count)
            break;
        if (!mt_warm_up(lane, arena, plan.units, size == 1 && !spins && !runaways))
            return refer(&self, "a test that reaches it failed in a warm JVM", nullptr);
        bool is_sound = false;
        mt_trial trial = try_mutated(&self, plan, &is_sound);
        if (is_sound && trial.ending == MT_FAILED) {
            mt_ruling ruling = confirm(&self, &trial);
            return ruling.unit == MT_NO_UNIT && endless.result != MT_PENDING ? endless : ruling;
        }
        if (!is_sound && ran_away(&self, &trial) && endless.result == MT_PENDING && !runaways++ &&
            !mt_is_slow(unit_of(&self, trial.unit))) {
            put_back(&ranked, plan.units, trial.at);
            continue;
        }
        if (!is_sound)
            return endless.result != MT_PENDING ? endless : refer(&self, nullptr, nullptr);
        check_misses(&self, plan.units, &trial);
        if (trial.ending != MT_SPUN)
            continue;
        if (spins++ < MOST_PROOFS && endless.result == MT_PENDING)
            endless = confirm_endless(&self, &trial);
        if (!lane->warm.jvm)
            return endless;
        put_back(&ranked, plan.units, trial.at);
    }
    if (endless.result != MT_PENDING)
        return endless;
    return (mt_ruling){.result = self.lead->why ? MT_PENDING : MT_MISSED, .unit = MT_NO_UNIT};
}

mt_ruling mt_judge_warm(mt_lane *lane, mt_arena *arena, mt_ranking *ranking, uint32_t mutant, mt_lead *lead,
                        mt_warm_pass pass) {
    mt_indexes dirtiers = {0};
    const hearing self = {
        lane, arena, &lane->session->weave->mutants[mutant], lead, pass == MT_QUICK_UNITS_OR_PUT_OFF, &dirtiers};
    mt_ruling ruling = hear(self, ranking, mutant, pass);
    mt_clean_up(lane, arena, dirtiers);
    return ruling;
}
