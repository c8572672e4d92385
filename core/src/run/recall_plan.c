/* Which test classes the next session needs. */
#include "reuse/shared_state.h"
#include "run/recall.h"

#include <string.h>

/* With more of the suite in it, a narrow session saves too little to risk a second one. */
static const double LARGEST_NARROW_SHARE = 0.8;

/* Marks the groups that the mutant has to meet. Returns whether nothing is to be asked of those that are recorded. */
static bool want_groups(const mt_recall *recall, const mt_question *question, const mt_indexes *visitors) {
    const mt_ledger *ledger = recall->ledger;
    const mt_ledger_entry *entry = question->entry;
    bool is_miss = entry->finding == MT_FOUND_MISSED, is_known = is_miss || mt_catch_stands(ledger, entry);
    bool has_lost_catch = !is_known && entry->catcher != MT_UNKNOWN;
    /* The test that set off its initialiser is gone, and another may do so now. */
    is_known &= entry->reached_by.count || !entry->is_wide;
    MT_EACH (method, question->methods) {
        MT_EACH (number, visitors[*method]) {
            const mt_test_group *group = &ledger->groups.items[*number];
            bool is_wanted = is_miss ? !mt_knows_outcome(entry, group)
                                     : !mt_knows_reach(entry, group) || (!is_known && !entry->catcher_name);
            recall->is_in_session[*number] |= is_wanted;
            is_known &= !is_wanted;
        }
    }
    for (size_t number = 0; is_miss && entry->is_wide && number < ledger->groups.count; number++) {
        if (!mt_knows_outcome(entry, &ledger->groups.items[number])) {
            recall->is_in_session[number] = true;
            is_known = false;
        }
    }
    if (has_lost_catch)
        recall->is_in_session[ledger->tests.items[entry->catcher].group] = true;
    return is_known;
}

static bool is_whole(const mt_recall *recall) {
    for (size_t group = 0; group + 1 < recall->ledger->groups.count; group++)
        if (!recall->is_in_session[group])
            return false;
    return true;
}

static double share_of_the_suite(const mt_recall *recall) {
    double all = 0, wanted = 0;
    MT_EACH (test, recall->ledger->tests) {
        all += test->seconds;
        wanted += recall->is_in_session[test->group] ? test->seconds : 0;
    }
    return all > 0 ? wanted / all : 0;
}

/* Settles what needs no session, and returns whether a narrow one is worth a try for the rest. */
static bool plan_narrowly(mt_recall *recall, mt_arena *arena) {
    const mt_ledger *ledger = recall->ledger;
    const mt_indexes *visitors = mt_find_visitors(ledger, arena);
    bool is_all_recorded = true, wants_any = false;
    MT_EACH (group, ledger->groups) {
        recall->is_in_session[group - ledger->groups.items] = !group->is_recorded;
        is_all_recorded &= group->is_recorded;
    }
    MT_EACH (mutant, recall->mutants) {
        mt_question *question = &recall->questions[*mutant];
        question->was_known = question->entry->made_in > 0 && question->entry->made_in < ledger->run;
        question->is_settled = want_groups(recall, question, visitors) && is_all_recorded;
        bool is_visited = ledger->is_entangled || mt_has_role(ledger, question->methods);
        MT_EACH (method, question->methods)
            is_visited |= visitors[*method].count > 0;
        if (is_all_recorded && !is_visited) {
            *question->entry = (mt_ledger_entry){.id = question->entry->id,
                                                 .method = question->entry->method,
                                                 .made_in = ledger->run,
                                                 .finding = MT_FOUND_MISSED,
                                                 .catcher = MT_UNKNOWN,
                                                 .is_traced = true};
            question->is_settled = true;
        }
    }
    mt_mark_builders(ledger, recall->is_in_session);
    for (size_t group = 0; group + 1 < ledger->groups.count; group++)
        wants_any |= recall->is_in_session[group];

    return wants_any && !is_whole(recall) && !ledger->is_entangled && share_of_the_suite(recall) < LARGEST_NARROW_SHARE;
}

mt_strings mt_recall_plan(mt_recall *recall, mt_arena *arena) {
    const mt_ledger *ledger = recall->ledger;
    recall->is_narrow =
        (!recall->sessions++ || recall->may_narrow) && ledger->inventory && plan_narrowly(recall, arena);
    bool is_open = recall->may_narrow = false;
    MT_EACH (mutant, recall->mutants)
        is_open |= !recall->questions[*mutant].is_settled;
    if (!recall->is_narrow)
        memset(recall->is_in_session, true, ledger->groups.count);
    mt_strings names = {0};
    MT_EACH (name, recall->class_names)
        if (is_open && recall->is_in_session[mt_group_of(ledger, *name)])
            MT_PUSH(arena, names, *name);
    return names;
}
