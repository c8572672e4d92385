#include "run/examine.h"

#include "run/clock.h"
#include "run/sequence.h"

#include <string.h>

/* Only new JVMs prove a test flaky. They are slow, so cheap runs in one JVM say whether more than a few are needed. */
enum { FEWEST_REPEATS = 3, MOST_REPEATS = 20, MOST_RERUNS = 40, MOST_TRIED_ALONE = 24, MOST_FAILURES_SHOWN = 3 };
static const double REPEATING_SECONDS = 60, RERUNNING_SECONDS = 1;

typedef struct {
    uint32_t unit, passes, failures;
    bool recovers; /* in one JVM, it passed after it had failed */
    const char *failure;
} suspect;
typedef MT_LIST(suspect) suspects;

static void rerun(mt_worker *worker, const mt_lane *lane, mt_arena *arena, suspect *tried, double seconds) {
    mt_plan plan = {.units = mt_one_unit(arena, tried->unit), .flags = MT_RUN_STOPS_AT_FAILURE};
    bool has_failed = tried->failures > 0;
    double since = mt_now();
    for (int done = 0; worker->jvm && !tried->recovers && done < MOST_RERUNS && mt_now() - since < seconds; done++) {
        bool passes = mt_try(worker, lane, arena, plan).ending == MT_PASSED;
        tried->recovers = has_failed && passes;
        has_failed |= !passes;
    }
}

/* Runs the units, which are sorted and hold each suspect, in a new JVM. */
static mt_ending count_once(const mt_lane *lane, mt_arena *arena, const mt_form *form, mt_indexes units,
                            suspects tried) {
    mt_worker worker = {0};
    mt_trial trial = mt_try_in_order(&worker, lane, arena, form, (mt_plan){.units = units, .is_out_of_order = true});
    uint32_t position = 0;
    MT_EACH (each, tried) {
        while (position + 1 < units.count && units.items[position] != each->unit)
            position++;
        const char *failure = trial.outcomes[position].failure;
        each->failure = failure ? failure : each->failure;
        *(failure ? &each->failures : &each->passes) += 1;
        if (each->failures + each->passes == 1)
            rerun(&worker, lane, arena, each, RERUNNING_SECONDS / (double)tried.count);
    }
    mt_worker_end(&worker);
    return trial.ending;
}

/* Until each suspect has both passed and failed, or has had its chances. Returns how the last run ended. */
static mt_ending repeat(const mt_lane *lane, mt_arena *arena, const mt_form *form, mt_indexes units, suspects tried,
                        uint32_t fewest) {
    mt_ending ending = MT_PASSED;
    double since = mt_now();
    bool is_open = true;
    for (uint32_t done = 1; is_open && !mt_crew_is_stopping(lane->session->crew); done++) {
        ending = count_once(lane, arena, form, units, tried);
        bool has_time = done < MOST_REPEATS && mt_now() - since < REPEATING_SECONDS;
        is_open = false;
        MT_EACH (each, tried)
            is_open |= !(each->passes && each->failures) &&
                       (done < fewest || (has_time && (each->recovers || done < FEWEST_REPEATS)));
    }
    return ending;
}

static mt_indexes up_to_the_last_class(const mt_session *session, mt_arena *arena, suspects tried) {
    const mt_unit *last = &session->units.items[tried.items[tried.count - 1].unit];
    const mt_test_class *tests = &session->classes.items[last->test_class];
    return mt_units_between(session, arena, 0, tests->first_unit + tests->unit_count);
}

bool mt_pass_unmutated(const mt_lane *lane, mt_arena *arena, mt_indexes units, mt_privacy privacy) {
    mt_unit *only = units.count == 1 ? &lane->session->units.items[units.items[0]] : nullptr;
    if (only && only->passes_alone)
        return true;
    mt_plan plan = {.units = units, .flags = MT_RUN_STOPS_AT_FAILURE, .privacy = privacy};
    plan.is_out_of_order = true;
    mt_worker worker = {0};
    mt_trial trial = mt_try_in_order(&worker, lane, arena, &lane->session->unmutated, plan);
    bool passes = trial.ending == MT_PASSED;
    mt_note_cold_seconds(lane->session, units, &trial);
    mt_worker_end(&worker);
    if (only) {
        only->passes_alone = passes;
        only->fails_alone = !passes;
    }
    return passes;
}

static void refuse(const mt_lane *lane, mt_arena *arena, suspects red, bool died) {
    const mt_session *session = lane->session;
    mt_strings failures = {0};
    for (size_t i = 0; i < red.count && failures.count < MOST_FAILURES_SHOWN; i++) {
        const char *failure = mt_format(arena, "%.1500s", red.items[i].failure);
        if (!mt_strings_have(failures, failure))
            MT_PUSH(arena, failures, failure);
    }
    mt_error err;
    mt_fail(&err, died ? MT_OWN_FAULT : MT_RED_SUITE,
            "%zu %s with no mutant in, so nothing can be judged.\n\n%s\n\nThe tests were started with:\n%s\n\n"
            "Make the tests pass under these settings, or leave one out with --exclude-tests '%s'.",
            red.count, red.count == 1 ? "test fails" : "tests fail", mt_join(arena, failures, "\n\n"),
            mt_launch_describe(arena, &session->launch), session->units.items[red.items[0].unit].name);
    mt_crew_fail(session->crew, &err);
}

bool mt_refuse_if_red(const mt_lane *lane, mt_arena *arena, mt_indexes failed, const mt_recording *recording) {
    mt_session *session = lane->session;
    suspects tried = {0}, red = {0};
    MT_EACH (unit, failed)
        MT_PUSH(arena, tried, (suspect){.unit = *unit});
    if (!tried.count)
        return true;
    mt_ending ending = repeat(lane, arena, &(mt_form){0}, up_to_the_last_class(session, arena, tried), tried, 1);
    MT_EACH (each, tried) {
        bool has_passed_backward = !recording->backward[each->unit].failure;
        if (each->failures && !each->passes && !has_passed_backward)
            MT_PUSH(arena, red, *each);
        session->units.items[each->unit].is_flaky = each->failures && (each->passes || has_passed_backward);
    }
    if (red.count)
        refuse(lane, arena, red, ending == MT_DIED);
    return !mt_crew_is_stopping(session->crew);
}

static void leave_out(const mt_lane *lane, mt_arena *arena, const suspect *found) {
    mt_unit *unit = &lane->session->units.items[found->unit];
    unit->is_left_out = true;
    unit->is_flaky = found->passes || !unit->needs_plain;
    int length = (int)strcspn(found->failure, "\n");
    mt_crew_warn(lane->session->crew,
                 mt_format(arena, "%s %s, so it judges nothing. With no mutant in, %.*s", unit->name,
                           unit->is_flaky ? "is flaky" : "fails on a copy of the project's classes", length,
                           found->failure));
}

static bool passes_again(mt_lane *lane, mt_arena *arena, uint32_t unit) {
    mt_plan plan = {.units = mt_one_unit(arena, unit),
                    .flags = MT_RUN_STOPS_AT_FAILURE | MT_RUN_STREAMS,
                    .privacy = MT_ALONE,
                    .is_out_of_order = true};
    bool passes = mt_worker_start(&lane->warm, lane, &lane->session->woven);
    for (int run = 0; passes && run < 2; run++)
        passes = mt_try(&lane->warm, lane, arena, plan).ending == MT_PASSED;
    return passes;
}

static void find_needs(const mt_lane *lane, mt_arena *arena, uint32_t index, bool can_afford) {
    const mt_session *session = lane->session;
    mt_unit *unit = &session->units.items[index];
    if (can_afford && mt_pass_unmutated(lane, arena, mt_one_unit(arena, index), MT_ALONE))
        return;
    uint32_t first_of_class = session->classes.items[unit->test_class].first_unit;
    bool class_is_enough =
        can_afford && first_of_class < index &&
        mt_pass_unmutated(lane, arena, mt_units_between(session, arena, first_of_class, index + 1), MT_ALONE);
    unit->needs_from = class_is_enough ? first_of_class : 0;
    unit->needs_fresh = true;
}

void mt_examine_recording(mt_lane *lane, mt_arena *arena, const mt_recording *recording) {
    mt_session *session = lane->session;
    uint32_t tried_alone = 0;
    for (uint32_t index = 0; index < session->units.count && !mt_crew_is_stopping(session->crew); index++) {
        mt_unit *unit = &session->units.items[index];
        if (unit->is_flaky && recording->first[index].failure)
            leave_out(lane, arena, &(suspect){.unit = index, .passes = 1, .failure = recording->first[index].failure});
        unit->is_suspect |= unit->is_flaky;
        unit->is_flaky &= unit->is_left_out;
        bool failed_later = recording->second[index].failure || recording->third[index].failure;
        if (unit->is_left_out ||
            !(unit->is_suspect || unit->needs_plain || failed_later || recording->backward[index].failure))
            continue;
        unit->is_suspect = true;
        unit->needs_fresh = unit->needs_plain || !passes_again(lane, arena, index);
        if (recording->backward[index].failure)
            find_needs(lane, arena, index, tried_alone++ < MOST_TRIED_ALONE);
        /* With no fault of its own to explain the failure, another worker remains. */
        if (!unit->needs_fresh)
            session->classes.items[unit->test_class].may_clash = true;
    }
    mt_examine_suspects(lane, arena);
}

/* An idle worker still holds the port or lock that its tests took for good. If that was it, the pool shrinks to one. */
static bool pass_with_no_other_jvm(const mt_lane *lane, mt_arena *arena, mt_indexes units, suspects failing) {
    mt_session *session = lane->session;
    bool had_others = false;
    MT_EACH (each, session->lanes) {
        had_others |= each->warm.jvm != nullptr;
        mt_worker_end(&each->warm);
    }
    if (!had_others || session->allows_one_jvm)
        return false;
    count_once(lane, arena, &session->unmutated, units, failing);
    MT_EACH (each, failing) {
        session->allows_one_jvm |= each->passes > 0;
        *each = (suspect){.unit = each->unit};
    }
    if (session->allows_one_jvm) {
        session->lanes.count = 1;
        mt_crew_warn(session->crew, "Some tests keep a port or a lock until their JVM ends, so one JVM runs at a time. "
                                    "Give them a free port or a temporary file to use more workers.");
    }
    return session->allows_one_jvm;
}

void mt_examine_suspects(const mt_lane *lane, mt_arena *arena) {
    mt_session *session = lane->session;
    suspects all = {0}, always_failing = {0};
    mt_indexes units = {0};
    for (uint32_t index = 0; index < session->units.count; index++) {
        mt_unit *unit = &session->units.items[index];
        if (!atomic_exchange(&unit->is_suspect, false) || unit->is_left_out)
            continue;
        MT_PUSH(arena, all, (suspect){.unit = index});
        mt_indexes needed = mt_units_between(session, arena, unit->needs_from, index + 1);
        MT_EACH (each, needed)
            MT_PUSH(arena, units, *each);
    }
    if (!all.count)
        return;
    mt_sort_indexes(&units);
    repeat(lane, arena, &session->unmutated, units, all, FEWEST_REPEATS);
    MT_EACH (each, all) {
        if (each->recovers)
            session->units.items[each->unit].needs_fresh = true;
        if (each->failures && each->passes)
            leave_out(lane, arena, each);
        else if (each->failures)
            MT_PUSH(arena, always_failing, (suspect){.unit = each->unit});
    }
    if (!always_failing.count)
        return;
    if (pass_with_no_other_jvm(lane, arena, units, always_failing))
        return;
    /* These may only have missed a test that runs before them in the build, or that their tear-down counts on. */
    repeat(lane, arena, &session->unmutated, up_to_the_last_class(session, arena, always_failing), always_failing,
           FEWEST_REPEATS);
    MT_EACH (each, always_failing) {
        session->units.items[each->unit].needs_fresh = true;
        if (each->failures)
            leave_out(lane, arena, each);
    }
}

static bool mentions_any(const char *text, const char *const *words) {
    for (; *words; words++)
        if (strstr(text, *words))
            return true;
    return false;
}

bool mt_is_invalid_class(const char *causes) {
    return mentions_any(causes, (const char *[]){"java.lang.VerifyError", "java.lang.ClassFormatError", nullptr});
}

bool mt_is_out_of_heap(const mt_trial *trial) {
    return trial->ending == MT_FAILED && strstr(trial->reason, "OutOfMemoryError: Java heap space");
}

bool mt_may_be_a_clash(const char *causes, const char *reason) {
    static const char *const classes[] = {
        " java.net.", " java.nio.file.", " java.nio.channels.", " java.sql.", " java.rmi.", "FileNotFound",
        "Timeout",    "TimedOut",        "OutOfMemoryError",    nullptr};
    static const char *const messages[] = {"already in use", "timeout of", "timed out", "No space left", nullptr};
    return mentions_any(causes, classes) || mentions_any(reason, messages);
}
