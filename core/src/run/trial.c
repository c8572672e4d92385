#include "run/trial.h"

#include "base/containers.h"
#include "run/clock.h"
#include "run/costs.h"
#include "run/endless.h"
#include "run/order.h"

#include <string.h>

/* Before the recording nothing says how long a test takes; and a JVM on a busy machine can be slow to start. */
static const double LONGEST_UNTIMED_SECONDS = 1800, LONGEST_START_SECONDS = 120;
/* What a plan that hurries allows for first-use work. */
static const double HURRIED_SECONDS = 0.25;

typedef struct {
    mt_trial trial;
    mt_plan plan;
    mt_session *session;
    mt_arena *arena;
    mt_reports *found;
    uint32_t position; /* of the unit that is running, or that is next */
    bool is_in_unit, has_started, is_at_a_standstill;
    double since, busy;
    mt_hold *hold;
    mt_cost *cost;
} listener;

static const mt_unit *unit_at(const listener *run, uint32_t position) {
    return &run->session->units.items[run->plan.units.items[position]];
}

/* What the units under way take unmutated. */
static double own_seconds(const listener *run, const mt_worker *worker) {
    if (run->plan.flags & MT_RUN_STREAMS)
        return unit_at(run, run->position)->cold_seconds +
               (!run->is_in_unit && run->position ? unit_at(run, run->position - 1)->cold_seconds : 0);
    double seconds = 0;
    MT_EACH (index, run->plan.units) {
        const mt_unit *unit = &run->session->units.items[*index];
        seconds += run->plan.mutant && !run->plan.reloaded.count && mt_is_warmed(worker, *index) ? unit->warm_seconds
                                                                                                 : unit->cold_seconds;
    }
    return seconds;
}

bool mt_may_hurry_too_much(const mt_session *session) {
    return session->first_use_seconds > 2 * HURRIED_SECONDS;
}

static double budget_now(listener *run, const mt_worker *worker) {
    const mt_session *session = run->session;
    if (!session->is_timed || !run->plan.units.count)
        return LONGEST_UNTIMED_SECONDS;
    if (run->plan.flags & MT_RUN_STREAMS && !run->has_started)
        return LONGEST_START_SECONDS;
    double own = own_seconds(run, worker);
    double first_use = !run->plan.is_out_of_order                        ? 0
                       : mt_is_waiting(mt_now() - run->since, run->busy) ? session->first_use_waits
                                                                         : session->first_use_seconds;
    run->trial.expected = own + (run->plan.hurries && first_use > HURRIED_SECONDS ? HURRIED_SECONDS : first_use);
    /* Native code could still end a standstill, so it is given the test's own time. */
    if (run->is_at_a_standstill)
        return session->launch.job->options.timeout_factor * own;
    return mt_budget(&session->launch.job->options, run->trial.expected);
}

/* The first thing to go wrong is the trial's ending, unless a later one costs the worker. */
static void end_at(listener *run, mt_ending ending, uint32_t position, const char *reason) {
    bool stands =
        run->plan.flags & MT_RUN_STOPS_AT_FAILURE ? ending != MT_SPUN || run->trial.at != position : ending <= MT_SPUN;
    if (run->trial.ending != MT_PASSED && ending != MT_STOPPED && stands)
        return;
    run->trial.ending = ending;
    run->trial.at = position;
    run->trial.unit = run->plan.units.count ? run->plan.units.items[position] : MT_NO_UNIT;
    run->trial.reason = reason;
}

static const char *name_at(const listener *run, uint32_t position) {
    return run->plan.units.count ? unit_at(run, position)->name : "The search for tests";
}

static void hear_span(listener *run, const mt_report *span) {
    for (size_t i = 0; run->plan.units.count && i < span->positions.count; i++) {
        mt_outcome *outcome = &run->trial.outcomes[span->positions.items[i]];
        MT_EACH (count, span->counts) {
            MT_PUSH(run->arena, outcome->counts, *count);
            if (span->kind == MT_SHARED_SPAN)
                MT_PUSH(run->arena, outcome->shared, *count);
        }
        outcome->seconds += (double)span->microseconds / 1e6;
        outcome->busy += run->busy;
        outcome->turns += span->turns;
        outcome->cases += i == 0 ? span->number : 0;
    }
    if (run->plan.flags & MT_RUN_STREAMS) {
        run->position += run->is_in_unit && run->position + 1 < run->plan.units.count;
        run->is_in_unit = false;
        run->since = mt_now();
        run->busy = 0;
    }
}

static void hear_change(listener *run, const mt_report *report) {
    mt_change change = {report->texts[0], mt_format(run->arena, "%s.%s", report->texts[0], report->texts[1]),
                        report->number & MT_KEPT_REPLACED, false, report->number & MT_KEPT_IN_SET_UP};
    MT_EACH (position, report->positions)
        MT_PUSH(run->arena, run->trial.outcomes[*position].changes, change);
}

static mt_field_print print_of(const listener *run, const mt_report *report) {
    return (mt_field_print){report->texts[0], mt_format(run->arena, "%s.%s", report->texts[0], report->texts[1]),
                            report->hash};
}

static void hear_failure(listener *run, const mt_report *report) {
    uint32_t first = report->positions.items[0];
    const char *what = *report->texts[0] ? report->texts[0] : name_at(run, first);
    const char *reason = mt_format(run->arena, "%s failed: %s", what, report->texts[1]);
    MT_EACH (position, report->positions)
        if (!run->trial.outcomes[*position].failure)
            run->trial.outcomes[*position].failure = reason;
    if (run->trial.ending == MT_PASSED) {
        run->trial.causes = report->texts[2];
        run->trial.cases = report->number;
        run->trial.failed_case = report->texts[0];
    }
    end_at(run, MT_FAILED, first, reason);
}

static void hear(listener *run, const mt_report *report) {
    uint32_t position = report->positions.count ? report->positions.items[0] : 0;
    if (!run->has_started && report->kind != MT_HELLO && report->kind != MT_WARNING) {
        run->has_started = true;
        run->since = run->plan.flags & MT_RUN_STREAMS ? mt_now() : run->since;
    }
    run->is_at_a_standstill = report->kind == MT_BUSY && report->number;
    switch (report->kind) {
    case MT_HELLO:
        run->cost->starting = mt_now() - run->since;
        break;
    case MT_UNIT:
        if (run->found)
            MT_PUSH(run->arena, *run->found, *report);
        break;
    case MT_BEGIN:
        run->position = position;
        run->is_in_unit = true;
        if (!run->plan.mutant && !(run->plan.flags & MT_RUN_STOPS_AT_FAILURE))
            mt_crew_step(run->session->crew);
        break;
    case MT_SPAN:
    case MT_SHARED_SPAN:
        hear_span(run, report);
        break;
    case MT_INIT:
        MT_PUSH(run->arena, run->trial.initialisers,
                (mt_initialiser){.woven_class = report->number,
                                 .unit = run->plan.units.count ? run->plan.units.items[position] : MT_NO_UNIT,
                                 .counts = report->counts,
                                 .depth = report->depth});
        break;
    case MT_OUTLINE:
        if (run->trial.initialisers.count)
            MT_PUSH(run->arena, run->trial.initialisers.items[run->trial.initialisers.count - 1].outlines,
                    print_of(run, report));
        break;
    case MT_UNIT_SKIPPED:
        run->trial.outcomes[position].was_skipped = true;
        break;
    case MT_UNIT_FAILED:
        hear_failure(run, report);
        break;
    case MT_UNIT_SPUN:
        /* The throw that ends a loop fails the test too, and that report comes first. */
        run->trial.ending = run->trial.ending == MT_FAILED ? MT_PASSED : run->trial.ending;
        end_at(run, MT_SPUN, position, "");
        break;
    case MT_KEPT:
        hear_change(run, report);
        break;
    case MT_CIRCLE:
        run->trial.is_endless =
            run->plan.mutant && mt_is_endless(run->session->weave, run->plan.mutant, report->counts, report->number);
        break;
    case MT_TRACE:
        run->trial.trace = report->counts;
        break;
    case MT_LEFT:
        run->trial.has_left_state = report->number & MT_LEFT_CHANGED;
        run->trial.is_dirty = report->number & MT_LEFT_DIRTY;
        break;
    case MT_FIELD:
        MT_PUSH(run->arena, run->trial.fields, print_of(run, report));
        break;
    case MT_BUSY:
        run->busy = (double)report->microseconds / 1e6;
        break;
    case MT_WARNING:
        mt_crew_warn(run->session->crew, report->texts[0]);
        break;
    case MT_BROKEN:
        run->trial.causes = run->trial.ending == MT_PASSED ? report->texts[0] : run->trial.causes;
        end_at(run, MT_BROKE, run->position,
               mt_format(run->arena, "%s could not run: %s", name_at(run, run->position), report->texts[0]));
        run->trial.leftovers = "its test framework threw";
        break;
    case MT_DONE:
        run->trial.leftovers = *report->texts[0] ? report->texts[0] : run->trial.leftovers;
        break;
    default:
        break;
    }
}

/* Whether the worker is lost. */
static bool hear_silence(listener *run, const mt_worker *worker, mt_jvm_event event) {
    const char *name = name_at(run, run->position);
    if (event == MT_JVM_DIED) {
        end_at(run, MT_DIED, run->position, mt_jvm_last_words(worker->jvm, run->arena));
    } else if (event == MT_JVM_EXITED) {
        end_at(run, MT_EXITED, run->position,
               mt_format(run->arena, "%s ended the JVM, by System.exit or halt with status %d", name,
                         mt_jvm_exit_status(worker->jvm)));
    } else if (mt_crew_is_stopping(run->session->crew)) {
        end_at(run, MT_STOPPED, run->position, "");
    } else {
        double budget = budget_now(run, worker);
        if (run->is_at_a_standstill && mt_now() - run->since > budget) {
            run->trial.is_stuck = true;
            end_at(run, MT_OVERDUE, run->position,
                   mt_format(run->arena, "%s never ends: every thread waits, with no time limit", name));
            return true;
        }
        mt_lateness lateness = mt_lateness_of(budget, mt_now() - run->since, run->busy);
        if (lateness == MT_IN_TIME)
            return false;
        if (!run->has_started && (run->plan.flags & MT_RUN_STREAMS))
            lateness = MT_OVER_BY_WALL;
        end_at(run, lateness == MT_OVER_BY_WORK ? MT_OVERWORKED : MT_OVERDUE, run->position,
               mt_format(run->arena, "%s was still %s after its budget of %.1f s", name,
                         lateness == MT_OVER_BY_WORK ? "computing" : "waiting", budget));
    }
    return true;
}

/* A long run holds one class at a time, so that other workers need not wait for all of it. */
static void move_hold(listener *run, const mt_worker *worker, uint32_t position) {
    mt_indexes units = {run->plan.units.items + position, 1, 0};
    while (position + units.count < run->plan.units.count &&
           unit_at(run, position + units.count)->test_class == unit_at(run, position)->test_class)
        units.count++;
    mt_hold_release(run->session, *run->hold);
    double since = mt_now();
    *run->hold = mt_hold_take(run->session, run->arena, units, MT_SHARED);
    run->cost->waiting += mt_now() - since;
    mt_hold_for_long(run->session, *run->hold);
    run->since = mt_now();
    uint8_t *go_on = nullptr;
    mt_wire_int(&go_on, 0);
    mt_jvm_send(worker->jvm, go_on);
}

static mt_trial exchange(mt_worker *worker, listener run, uint8_t *command) {
    uint32_t positions = run.plan.units.count ? run.plan.units.count : 1;
    run.trial = (mt_trial){.unit = MT_NO_UNIT, .causes = "", .outcomes = MT_NEW(run.arena, mt_outcome, positions)};
    run.since = mt_now();
    mt_jvm_send(worker->jvm, command);
    for (mt_report report = {0}; report.kind != MT_DONE;) {
        mt_jvm_event event = mt_jvm_wait(worker->jvm, &report, run.arena, positions);
        if (event == MT_JVM_REPORTED)
            hear(&run, &report);
        if (event == MT_JVM_REPORTED && report.kind == MT_PAUSED && run.hold)
            move_hold(&run, worker, report.positions.items[0]);
        bool is_due = event != MT_JVM_REPORTED || report.kind == MT_BUSY || mt_crew_is_stopping(run.session->crew);
        if (is_due && hear_silence(&run, worker, event)) {
            mt_worker_kill(worker);
            break;
        }
    }
    if (run.trial.ending == MT_BROKE)
        mt_worker_kill(worker);
    return run.trial;
}

mt_trial mt_discover(mt_worker *worker, const mt_lane *lane, mt_arena *arena, mt_strings class_names,
                     mt_reports *found) {
    uint8_t *command = nullptr;
    mt_wire_int(&command, MT_DISCOVER);
    mt_wire_texts(&command, class_names);
    worker->knows_all |= class_names.items == lane->session->class_names.items;
    mt_cost cost = {.since = mt_now()};
    mt_trial search =
        exchange(worker, (listener){.session = lane->session, .arena = arena, .found = found, .cost = &cost}, command);
    mt_charge(lane->session, MT_FINDING_TESTS, cost, (mt_indexes){0});
    return search;
}

static void note_warmed(mt_worker *worker, const mt_session *session, mt_plan plan, const mt_trial *trial) {
    if (!worker->warmed)
        memset(arraddnptr(worker->warmed, session->units.count), 0, session->units.count * sizeof(bool));
    bool stopped = trial->ending != MT_PASSED && (plan.flags & MT_RUN_STOPS_AT_FAILURE);
    for (uint32_t position = 0; position < (stopped ? trial->at : plan.units.count); position++)
        worker->warmed[plan.units.items[position]] = true;
}

static mt_activity activity_of(const mt_worker *worker, const mt_lane *lane, mt_plan plan, mt_ending ending) {
    if (!lane->session->is_judging)
        return MT_RECORDING;
    if (ending == MT_SPUN || ending == MT_OVERWORKED || ending == MT_OVERDUE)
        return MT_TIMING_OUT;
    if (worker != &lane->warm || plan.reloaded.count)
        return MT_TESTING_AFRESH;
    if (!plan.mutant && plan.is_out_of_order)
        return MT_WARMING_UP;
    return plan.mutant && plan.privacy == MT_SHARED ? MT_TESTING : MT_GUARDING;
}

mt_trial mt_try(mt_worker *worker, const mt_lane *lane, mt_arena *arena, mt_plan plan) {
    mt_session *session = lane->session;
    for (uint32_t position = 0; position < plan.units.count && !worker->knows_all; position++) {
        if (*session->classes.items[session->units.items[plan.units.items[position]].test_class].name)
            continue;
        mt_trial search = mt_discover(worker, lane, arena, session->class_names, nullptr);
        search.unit = plan.units.items[0];
        search.outcomes = MT_NEW(arena, mt_outcome, plan.units.count);
        if (search.ending != MT_PASSED)
            return search;
    }
    bool pauses = plan.flags & MT_RUN_STREAMS && plan.privacy == MT_SHARED && session->lanes.count > 1;
    plan.flags |= pauses ? MT_RUN_PAUSES : 0;
    mt_cost cost = {.since = mt_now()};
    mt_hold hold = mt_hold_take(session, arena, pauses ? (mt_indexes){0} : plan.units, plan.privacy);
    cost.waiting = mt_now() - cost.since;
    mt_trial trial =
        exchange(worker, (listener){.plan = plan, .session = session, .arena = arena, .hold = &hold, .cost = &cost},
                 mt_order_of(session, arena, plan));
    mt_hold_release(session, hold);
    bool has_stopped = trial.ending != MT_PASSED && plan.flags & MT_RUN_STOPS_AT_FAILURE;
    mt_charge(session, activity_of(worker, lane, plan, trial.ending), cost,
              (mt_indexes){plan.units.items, has_stopped ? trial.at + 1 : plan.units.count, 0});
    if (plan.inspected.count)
        return trial;
    if (plan.mutant && (!plan.cases.count || trial.ending == MT_FAILED))
        mt_note_pace(session, plan.units, trial.outcomes);
    worker->is_dirty = worker->jvm && trial.is_dirty;
    worker->has_had_a_mutant |= worker->jvm && plan.mutant;
    worker->has_reloaded |= worker->jvm && plan.reloaded.count;
    if (worker->jvm && !plan.mutant && !plan.reloaded.count && !plan.case_limit && !plan.cases.count)
        note_warmed(worker, session, plan, &trial);
    return trial;
}

void mt_note_cold_seconds(mt_session *session, mt_indexes units, const mt_trial *trial) {
    for (uint32_t position = 0; position < (trial->ending == MT_PASSED ? units.count : trial->at); position++)
        if (trial->outcomes[position].seconds > session->units.items[units.items[position]].cold_seconds)
            session->units.items[units.items[position]].cold_seconds = trial->outcomes[position].seconds;
}
