#include "harness.h"

#include "score/score.h"

static const struct {
    size_t caught, timed_out, missed, not_covered, skipped;
    double threshold;
    const char *shown;
    int tenths;
    bool passes;
} scores[] = {
    {3, 1, 1, 0, 9, 80, "80.0", 800, true},        {13, 0, 2, 1, 0, 80, "81.3", 813, true},
    {1999, 0, 501, 0, 0, 80, "79.96", 800, false}, {199999, 0, 50001, 0, 0, 80, "79.9996", 800, false},
    {2, 0, 1, 0, 0, 66.7, "66.67", 667, false},    {1, 0, 2, 0, 0, 33.33, "33.33", 333, true},
    {573, 0, 427, 0, 0, 57.3, "57.3", 573, true},  {29, 0, 71, 0, 0, 29, "29.0", 290, true},
    {9999, 0, 0, 1, 0, 100, "99.99", 1000, false}, {0, 0, 0, 4, 0, 0, "0.0", 0, true},
};

TEST_EACH(the_exact_fraction_decides_and_the_text_never_hides_it, scores) {
    mt_tally tally = {.of = {[MT_CAUGHT] = scores[_i].caught,
                             [MT_TIMED_OUT] = scores[_i].timed_out,
                             [MT_MISSED] = scores[_i].missed,
                             [MT_NOT_COVERED] = scores[_i].not_covered,
                             [MT_SKIPPED] = scores[_i].skipped}};
    ck_assert_int_eq(mt_meets(&tally, scores[_i].threshold), scores[_i].passes);
    ck_assert_str_eq(mt_score_text(test_arena, &tally, scores[_i].threshold), scores[_i].shown);
    ck_assert_int_eq(mt_score_tenths(&tally), scores[_i].tenths);
}

TEST(nothing_to_score_passes) {
    ck_assert(mt_meets(&(mt_tally){.of = {[MT_SKIPPED] = 3}}, 100));
}

TEST(the_logic_score_counts_every_catch_and_only_the_misses_of_the_logic) {
    mt_tally tally = {0};
    mt_tally_add(&tally, MT_MISSED, false);
    ck_assert_int_eq(mt_logic_tenths(&tally), 0);
    mt_tally_add(&tally, MT_CAUGHT, false);
    mt_tally_add(&tally, MT_TIMED_OUT, true);
    mt_tally_add(&tally, MT_NOT_COVERED, true);
    mt_tally_add(&tally, MT_SKIPPED, true);
    ck_assert_int_eq(mt_score_tenths(&tally), 500);
    ck_assert_int_eq(mt_logic_tenths(&tally), 667);
}
