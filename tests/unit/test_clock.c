#include "harness.h"
#include "run/clock.h"

TEST(the_budget_is_a_multiple_and_a_grace) {
    ck_assert_double_eq(mt_budget(&(mt_options){.timeout_factor = 3, .timeout_grace = 1.5}, 2), 7.5);
}

static const struct {
    const char *situation;
    double wall, busy;
    mt_lateness lateness;
} tests[] = {
    {"computing, within the budget", 1.9, 1.6, MT_IN_TIME},
    {"waiting, within the budget", 1.9, 0, MT_IN_TIME},
    {"computing on a core of its own", 2.1, 1.85, MT_OVER_BY_WORK},
    {"computing on a quarter of a core, for half the budget", 4.25, 1, MT_IN_TIME},
    {"computing on a quarter of a core, for the whole budget", 8.25, 2, MT_OVER_BY_WORK},
    {"waiting", 2.1, 0, MT_OVER_BY_WALL},
    {"polling now and then", 2.1, 0.05, MT_OVER_BY_WALL},
};

TEST_EACH(a_busy_machine_does_not_use_up_a_budget_of_two_seconds, tests) {
    ck_assert_msg(mt_lateness_of(2, tests[_i].wall, tests[_i].busy) == tests[_i].lateness, "%s", tests[_i].situation);
}

TEST(a_test_on_a_shared_core_is_not_waiting) {
    ck_assert(mt_is_waiting(10, 0.5));
    ck_assert(!mt_is_waiting(10, 2.5));
}

TEST(a_budget_shorter_than_the_watchdogs_delay_still_runs_out) {
    ck_assert_int_eq(mt_lateness_of(0.01, 0.2, 0), MT_OVER_BY_WALL);
}
