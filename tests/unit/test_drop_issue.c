/* The histories of runs are in tests/e2e/test_issue.py. These are markers as people may have edited them. */
#include "harness.h"

#include "base/files.h"
#include "github/drop.h"
#include "github/marker.h"
#include "github/wording.h"

#define RECORD(score, more) "{\"complete\":true,\"score\":" #score ",\"logic_score\":95" more "}"
#define MARKER(before) "<!-- mutastic-score {\"before\":" before ",\"latest\":" RECORD(85, "") "} -->"

static const char *body_after(const cJSON *open, const char *report) {
    mt_drop_decision decision =
        mt_decide_drop(test_arena, mt_json_own(test_arena, cJSON_Parse(report)), open, (mt_markers){0});
    const char *body;
    mt_error err;
    ck_assert_msg(mt_issue_body(&body, test_arena, decision.marker, MT_VOCABULARY_PLAIN, &err), "%s", err.message);
    ck_assert_ptr_nonnull(mt_marker_read(test_arena, body));
    return strchr(body, '\n');
}

static const char *const invalid_bodies[] = {
    "",
    "<!-- mutastic-score -->",
    "<!-- mutastic-score {\"before\":" RECORD(90, "") "} -->",
    MARKER(RECORD(null, "")),
    MARKER(RECORD(1e99, "")),
    MARKER("{\"complete\":false,\"score\":90,\"logic_score\":95}"),
};

TEST_EACH(a_marker_needs_two_usable_records, invalid_bodies) {
    ck_assert_ptr_null(mt_marker_read(test_arena, invalid_bodies[_i]));
    ck_assert_ptr_nonnull(
        mt_marker_read(test_arena, mt_format(test_arena, "%s\n" MARKER(RECORD(90, "")), invalid_bodies[_i])));
}

TEST(a_run_or_date_that_is_markup_is_not_shown) {
    const cJSON *open =
        mt_marker_read(test_arena, MARKER(RECORD(90, ",\"run\":\"https://a.example) @x\",\"date\":\"@y\"")));
    ck_assert_contains(body_after(open, RECORD(80, "")), "| Before | an unknown date | 90.0% | 95.0% |");
}

TEST(a_method_that_a_cut_list_may_have_held_is_no_gain) {
    const cJSON *open = mt_marker_read(
        test_arena, MARKER(RECORD(90, ",\"logic_by_function\":{\"A#a\":9},\"logic_by_function_cut\":2")));
    const char *body = body_after(open, RECORD(80, ",\"logic_by_function\":{\"A#a\":9,\"A#b\":2,\"A#c\":3}"));
    ck_assert_contains(body, "```text\n≤  2 →   3  A#c\n```");
}

TEST(a_damaged_marker_is_passed_over_or_written_back_valid) {
    mt_bytes sample;
    mt_error err;
    ck_assert_msg(mt_read_file(&sample, test_arena, "tests/fixtures/formats/v1/issue.md", 1 << 20, &err), "%s",
                  err.message);
    size_t still_valid = 0;
    for (size_t at = 0; sample.data[at] != '\n'; at++) {
        char *damaged = mt_copy(test_arena, sample.data, sample.size);
        damaged[at] = "9\"-}[>\xFF"[at % 7];
        const cJSON *open = mt_marker_read(test_arena, damaged);
        still_valid += open && body_after(open, RECORD(50, ""));
    }
    ck_assert_uint_gt(still_valid, 100);
}
