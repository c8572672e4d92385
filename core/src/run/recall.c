/* What a session adds to the ledger. */
#include "run/recall.h"

#include "base/index.h"
#include "reuse/ledger_file.h"
#include "reuse/shared_state.h"
#include "run/clock.h"
#include "run/enrol.h"
#include "run/reach.h"
#include "run/statics.h"

/* A run that is killed loses the verdicts of this long, or of this many times as long as it takes to save them. */
static const double SECONDS_BETWEEN_SAVES = 1, WORK_PER_SAVE = 100;

/* What the session says of the groups that the entry does not know, with what the entry says of the others. */
static mt_indexes merged(const mt_recall *recall, const mt_session *session, const mt_ledger_entry *entry,
                         mt_indexes known, mt_indexes units, uint32_t also) {
    mt_ledger *ledger = recall->ledger;
    mt_indexes tests = {0};
    MT_EACH (test, known)
        if (session->is_narrow && mt_knows_reach(entry, mt_group_of_test(ledger, *test)))
            MT_PUSH(ledger->arena, tests, *test);
    /* An initialiser runs once, and the test that set it off then still does. */
    also = tests.count && entry->is_wide ? MT_NO_UNIT : also;
    for (size_t i = 0; i < units.count + (also != MT_NO_UNIT); i++) {
        uint32_t test = recall->tests[i < units.count ? units.items[i] : also];
        if (!session->is_narrow || !mt_knows_reach(entry, mt_group_of_test(ledger, test)))
            MT_PUSH(ledger->arena, tests, test);
    }
    mt_sort_indexes(&tests);
    return tests;
}

static bool is_wide(const mt_session *session, const mt_reach *reach) {
    MT_EACH (index, reach->changed_by)
        if (session->units.items[*index].builds.count || mt_leaves_unseen_state(&session->units.items[*index]))
            return true;
    return reach->initialised_by != MT_NO_UNIT || reach->is_near_first_use;
}

static bool has_new_judge(const mt_recall *recall, const mt_ledger_entry *entry, mt_indexes judges) {
    MT_EACH (unit, judges)
        if (!mt_knows_outcome(entry, mt_group_of_test(recall->ledger, recall->tests[*unit])))
            return true;
    return false;
}

/* Whether no group outside a narrow session reaches the mutant, unless it is known to miss it. */
static bool has_every_judge(const mt_recall *recall, const mt_question *question, const mt_indexes *visitors) {
    const mt_ledger_entry *entry = question->entry;
    if (entry->finding == MT_FOUND_MISSED)
        /* Which test sets off an initialiser depends on the tests before it. */
        return question->draft.reached_by.count || !entry->is_wide;
    MT_EACH (method, question->methods)
        MT_EACH (group, visitors[*method])
            if (!recall->is_in_session[*group])
                return false;
    return !mt_has_role(recall->ledger, question->methods);
}

static void conclude(mt_question *question, const mt_ledger_entry *entry) {
    *question->entry = *entry;
    question->entry->is_wide &= entry->reached_by.count > 0;
    question->is_settled = true;
}

static void settle_as_missed(mt_question *question, const mt_session *session, mt_ledger_entry made) {
    const mt_ledger_entry *prior = &question->prior;
    bool adds_to_a_miss = session->is_narrow && prior->finding == MT_FOUND_MISSED;
    if (!question->may_be_missed || (session->is_narrow && made.is_wide && !(adds_to_a_miss && prior->is_wide)))
        return;
    made.finding = MT_FOUND_MISSED;
    made.catcher_name = nullptr;
    if (adds_to_a_miss) {
        made.fresh_jvm = made.fresh_jvm ? made.fresh_jvm : prior->fresh_jvm;
        made.is_traced &= prior->is_traced;
    }
    conclude(question, &made);
}

static void settle(mt_recall *recall, const mt_session *session, mt_question *question, const mt_ruling *ruling,
                   mt_indexes trace) {
    mt_ledger *ledger = recall->ledger;
    mt_ledger_entry made = question->draft;
    bool is_miss = ruling->result == MT_MISSED;
    made.fresh_jvm = ruling->fresh_jvm ? mt_strdup(ledger->arena, ruling->fresh_jvm) : nullptr;
    made.reason = ruling->reason ? mt_strdup(ledger->arena, ruling->reason) : nullptr;
    made.catcher = ruling->unit == MT_NO_UNIT ? MT_UNKNOWN : recall->tests[ruling->unit];
    made.is_wide |= is_miss && ruling->fresh_jvm;
    made.is_traced = !made.is_wide && !ruling->fresh_jvm && !ruling->was_reloaded;
    made.trace = mt_union(ledger->arena, trace,
                          is_miss && question->prior.finding == MT_FOUND_MISSED ? made.trace : (mt_indexes){0});
    if (is_miss) {
        settle_as_missed(question, session, made);
        return;
    }
    made.finding = ruling->result == MT_CAUGHT      ? MT_FOUND_CAUGHT
                   : ruling->result == MT_TIMED_OUT ? MT_FOUND_TIMED_OUT
                                                    : MT_NOT_TRIED;
    made.catcher_name = made.catcher == MT_UNKNOWN ? nullptr : ledger->tests.items[made.catcher].name;
    conclude(question, &made);
}

/* Returns whether the session must try the mutant. */
static bool draft_entry(mt_recall *recall, const mt_session *session, uint32_t mutant, const mt_indexes *visitors,
                        mt_indexes all) {
    const mt_reach *reach = &session->reach[mutant];
    mt_question *question = &recall->questions[mutant];
    mt_ledger_entry *entry = question->entry, *draft = &question->draft;
    question->prior = *draft = *entry;
    draft->made_in = recall->ledger->run;
    draft->reached_by = merged(recall, session, entry, entry->reached_by, reach->reached_by, reach->initialised_by);
    draft->changed_by = merged(recall, session, entry, entry->changed_by, reach->changed_by,
                               reach->changes_initialiser ? reach->initialised_by : MT_NO_UNIT);
    draft->is_wide |= is_wide(session, reach);
    if (mt_catch_stands(recall->ledger, entry)) {
        conclude(question, draft);
        return false;
    }
    question->was_known &= entry->finding == MT_FOUND_MISSED;
    question->may_be_missed = !session->is_narrow || has_every_judge(recall, question, visitors);
    mt_arena *scratch = mt_arena_new();
    mt_indexes judges = mt_judges_of(session, scratch, mutant);
    bool is_noticeable = all.count && (reach->changes_initialiser || reach->changed_by.count || judges.count ||
                                       session->launch.job->options.isolate);
    bool is_known_miss = entry->finding == MT_FOUND_MISSED && draft->is_wide == entry->is_wide &&
                         !has_new_judge(recall, entry, draft->is_wide ? all : judges);
    mt_arena_free(scratch);
    if (is_noticeable && !is_known_miss)
        return true;
    if (!is_noticeable)
        settle(recall, session, question, &(mt_ruling){.result = MT_MISSED, .unit = MT_NO_UNIT}, (mt_indexes){0});
    else if (question->may_be_missed)
        conclude(question, draft);
    return false;
}

static void tell_last_catchers(const mt_recall *recall, mt_session *session, mt_indexes mutants) {
    mt_arena *scratch = mt_arena_new();
    mt_index *units = mt_index_new(scratch);
    MT_EACH (unit, session->units)
        mt_index_put(units, unit->name, unit);
    MT_EACH (mutant, mutants) {
        const char *name = recall->questions[*mutant].entry->catcher_name;
        const mt_unit *unit = name ? mt_index_get(units, name) : nullptr;
        session->reach[*mutant].last_catcher = unit ? (uint32_t)(unit - session->units.items) : MT_NO_UNIT;
    }
    mt_arena_free(scratch);
}

static void save(mt_recall *recall, mt_session *session, bool is_finished) {
    if (!recall->path)
        return;
    double start = mt_now();
    mt_arena *scratch = mt_arena_new();
    bool *is_in_doubt = MT_NEW(scratch, bool, recall->ledger->tests.count);
    for (uint32_t unit = 0; !is_finished && unit < session->units.count; unit++)
        is_in_doubt[recall->tests[unit]] = mt_may_catch_falsely(session, unit);
    MT_EACH (mutant, recall->mutants) {
        mt_question *question = &recall->questions[*mutant];
        if (question->was_tried)
            question->entry->is_in_doubt =
                question->entry->catcher != MT_UNKNOWN && is_in_doubt[question->entry->catcher];
    }
    mt_error err;
    if (!mt_ledger_write(recall->ledger, recall->path, &err)) {
        mt_crew_warn(session->crew, mt_format(scratch, "The next run will start from nothing. %s", err.message));
        recall->path = nullptr;
    }
    mt_arena_free(scratch);
    recall->next_save = mt_now() + SECONDS_BETWEEN_SAVES + WORK_PER_SAVE * (mt_now() - start);
}

/* Whether the recording has shown that the session's tests cannot be judged without others. */
static bool lacks_groups(mt_recall *recall) {
    bool lacks_any = recall->ledger->is_entangled;
    MT_EACH (group, recall->ledger->groups)
        lacks_any |= !group->is_recorded;
    return lacks_any || mt_mark_builders(recall->ledger, recall->is_in_session);
}

mt_indexes mt_recall_recording(mt_recall *recall, mt_session *session) {
    mt_indexes to_try = {0};
    recall->tests = mt_enrol_tests(recall->ledger, session, recall->is_in_session);
    if (session->is_narrow && lacks_groups(recall)) {
        /* Once, it is worth another narrow session with those. */
        recall->may_narrow = recall->sessions == 1;
        session->lacks_tests = true;
        return to_try;
    }
    const mt_indexes *visitors = session->is_narrow ? mt_find_visitors(recall->ledger, session->arena) : nullptr;
    mt_indexes all = mt_units_between(session, session->arena, 0, session->units.count);
    MT_EACH (mutant, recall->mutants)
        if (!recall->questions[*mutant].is_settled && draft_entry(recall, session, *mutant, visitors, all))
            MT_PUSH(session->arena, to_try, *mutant);
    tell_last_catchers(recall, session, to_try);
    save(recall, session, false);
    return to_try;
}

bool mt_recall_ruling(mt_recall *recall, mt_session *session, uint32_t mutant, const mt_ruling *ruling,
                      mt_indexes trace) {
    mt_question *question = &recall->questions[mutant];
    question->was_tried = true;
    /* This may take the place of a catch that is withdrawn. */
    question->is_settled = false;
    *question->entry = question->prior;
    settle(recall, session, question, ruling, trace);
    if (mt_now() > recall->next_save)
        save(recall, session, false);
    return question->is_settled;
}

void mt_recall_close(mt_recall *recall, mt_session *session, bool is_finished) {
    mt_enrol_doubts(recall->ledger, session, recall->tests);
    MT_EACH (mutant, recall->mutants) {
        mt_question *question = &recall->questions[*mutant];
        const mt_ledger_entry *entry = question->entry;
        if (question->is_settled && entry->finding >= MT_FOUND_CAUGHT &&
            recall->ledger->tests.items[entry->catcher].is_flaky)
            question->is_settled = false;
    }
    save(recall, session, is_finished);
}
