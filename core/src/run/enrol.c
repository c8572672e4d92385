#include "run/enrol.h"

#include "reuse/shared_state.h"

#include <string.h>

static bool has_same_tests(const mt_ledger *ledger, const mt_test_group *group, const mt_session *session,
                           mt_indexes units) {
    bool is_same = group->is_recorded && group->tests.count == units.count;
    for (size_t i = 0; is_same && i < units.count; i++)
        is_same =
            strcmp(ledger->tests.items[group->tests.items[i]].name, session->units.items[units.items[i]].name) == 0;
    return is_same;
}

static void record_anew(mt_ledger *ledger, uint32_t number, const mt_session *session, mt_indexes units) {
    mt_test_group *group = &ledger->groups.items[number];
    MT_EACH (test, group->tests)
        ledger->tests.items[*test].is_gone = true;
    *group =
        (mt_test_group){.name = group->name, .changed_in = ledger->run, .exposed_in = ledger->run, .is_recorded = true};
    MT_EACH (index, units) {
        const mt_unit *unit = &session->units.items[*index];
        MT_PUSH(ledger->arena, group->tests, ledger->tests.count);
        MT_PUSH(ledger->arena, ledger->tests,
                (mt_known_test){mt_strdup(ledger->arena, unit->name), number, unit->cases, unit->warm_seconds, false,
                                false});
    }
}

static void note_methods(mt_ledger *ledger, mt_test_group *group, const mt_session *session, mt_indexes units) {
    bool has_run_again = true;
    MT_EACH (index, units) {
        const mt_test_class *tests = &session->classes.items[session->units.items[*index].test_class];
        if (*index != tests->first_unit)
            continue;
        group->methods = mt_union(ledger->arena, group->methods, tests->methods);
        group->builds = mt_union(ledger->arena, group->builds, tests->builds);
        has_run_again &= tests->has_run_again;
    }
    group->has_run_again |= has_run_again;
}

static bool is_entangled(const mt_session *session) {
    MT_EACH (index, session->dependents) {
        const mt_unit *unit = &session->units.items[*index];
        if (unit->needs_plain || unit->needs_from < session->classes.items[unit->test_class].first_unit)
            return true;
    }
    return session->has_plain_tests || session->launch.suite->testng_suites.count;
}

/* A group that has changed may leave something else for the others. Those of them that it has just recorded with that
 * in place keep their record. */
static void outdate_users(mt_ledger *ledger, const bool *is_in_session, mt_arena *arena) {
    bool *is_built_anew = MT_NEW(arena, bool, ledger->inventory->classes.count);
    MT_EACH (group, ledger->groups)
        MT_EACH (cls, group->builds)
            is_built_anew[*cls] |= group->changed_in == ledger->run;
    mt_outdate_users(ledger, is_built_anew);
    MT_EACH (group, ledger->groups)
        group->is_recorded |= is_in_session[group - ledger->groups.items];
}

uint32_t *mt_enrol_tests(mt_ledger *ledger, mt_session *session, const bool *is_in_session) {
    uint32_t *tests = MT_NEW(ledger->arena, uint32_t, session->units.count), nameless = ledger->groups.count - 1;
    mt_indexes *units = MT_NEW(session->arena, mt_indexes, ledger->groups.count);
    MT_EACH (each, session->classes) {
        uint32_t number = mt_group_of(ledger, each->name);
        for (uint32_t unit = each->first_unit; unit < each->first_unit + each->unit_count; unit++)
            MT_PUSH(session->arena, units[is_in_session[number] ? number : nameless], unit);
    }
    for (uint32_t number = 0; number < ledger->groups.count; number++) {
        mt_test_group *group = &ledger->groups.items[number];
        if (!is_in_session[number] && !units[number].count)
            continue;
        if (!has_same_tests(ledger, group, session, units[number]))
            record_anew(ledger, number, session, units[number]);
        const uint32_t *index = units[number].items;
        MT_EACH (test, group->tests) {
            mt_unit *unit = &session->units.items[*index];
            tests[*index++] = *test;
            /* An earlier session of this run may have found that out. */
            unit->is_flaky |= ledger->tests.items[*test].is_flaky;
            unit->is_left_out |= unit->is_flaky;
        }
        if (ledger->inventory)
            note_methods(ledger, group, session, units[number]);
    }
    if (ledger->inventory) {
        for (size_t method = 0; method < ledger->inventory->methods.count; method++)
            ledger->roles[method] |= session->roles[method];
        outdate_users(ledger, is_in_session, session->arena);
    }
    ledger->is_entangled = is_entangled(session) || units[nameless].count;
    mt_enrol_doubts(ledger, session, tests);
    return tests;
}

void mt_enrol_doubts(mt_ledger *ledger, const mt_session *session, const uint32_t *tests) {
    MT_EACH (unit, session->units) {
        mt_known_test *test = &ledger->tests.items[tests[unit - session->units.items]];
        test->is_flaky |= unit->is_flaky;
        ledger->groups.items[test->group].is_doubtful |= unit->is_flaky || (unit->is_left_out && unit->needs_plain);
    }
    /* The next run then warns of it too. */
    MT_EACH (group, ledger->groups)
        if (!group->tests.count && *group->name)
            group->is_doubtful |= !ledger->tests.count || mt_crew_has_warned_of(session->crew, group->name);
}
