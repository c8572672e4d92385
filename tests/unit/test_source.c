#include "harness.h"

#include "base/files.h"
#include "report/diff.h"
#include "source/spots.h"

static const char *const fixtures[] = {"tests/fixtures/source/java/main/Tricky.java",
                                       "tests/fixtures/source/kotlin/main/Tricky.kt"};

static size_t count_bodies(const char *name, const char *text) {
    mt_syntax syntax;
    ck_assert(mt_parse_source(&syntax, test_arena, name, text));
    mt_bodies bodies = mt_find_bodies(&syntax);
    MT_EACH (body, bodies)
        MT_EACH (spot, body->spots) {
            ck_assert_uint_ge(spot->first_line, body->node->line);
            ck_assert_uint_le(spot->node->last_line, body->node->last_line);
        }
    return bodies.count;
}

TEST_EACH(spots_stay_inside_their_body_however_the_source_is_torn, fixtures) {
    enum { STRIDE = 97, TORN = 5 };
    mt_bytes bytes;
    mt_error err;
    ck_assert_msg(mt_read_file(&bytes, test_arena, fixtures[_i], SIZE_MAX / 2, &err), "%s", err.message);
    const char *text = (const char *)bytes.data;
    ck_assert_uint_ge(count_bodies(fixtures[_i], text), 8);
    for (size_t at = 0; at + TORN < bytes.size; at += STRIDE)
        count_bodies(fixtures[_i], mt_format(test_arena, "%.*s%s", (int)at, text, text + at + TORN));
}

static const struct {
    const char *source;
    int line, column, end_line, end_column;
    const char *replacement, *shown;
} diffs[] = {
    {"a\\r\\n\\tf(\\\"😀\\\", x >= 1);", 2, 10, 2, 16, "x > 1", "  - f(\"😀\", x >= 1);\n  + f(\"😀\", x > 1);\n"},
    {"  f(a,\\n    b);\\nz", 1, 3, 2, 8, ";", "  - f(a,\n  -   b);\n"},
    {"a\\nb\\nc", 1, 1, 3, 2, "d", "  - a\n  - b\n    …\n  + d\n"},
    {"ab", 1, 2, 1, 900, "c", "  - ab\n  + ac\n"},
    {"a\\nb", 2, 1, 1, 1, "c", "  | b\n"},
};

TEST_EACH(a_diff_shows_whole_lines_whatever_the_location, diffs) {
    const char *json =
        mt_format(test_arena,
                  "{\"files\":{\"A.java\":{\"source\":\"%s\",\"mutants\":[{\"id\":\"m\",\"status\":\"Survived\","
                  "\"replacement\":\"%s\",\"location\":{\"start\":{\"line\":%d,\"column\":%d},"
                  "\"end\":{\"line\":%d,\"column\":%d}}}]}}}",
                  diffs[_i].source, diffs[_i].replacement, diffs[_i].line, diffs[_i].column, diffs[_i].end_line,
                  diffs[_i].end_column);
    mt_report report;
    mt_error err;
    ck_assert(mt_report_index(&report, test_arena, mt_json_own(test_arena, cJSON_Parse(json)), "", &err));
    mt_text text = {.arena = test_arena};
    mt_say_diff(&text, &report, report.rows.items, 2);
    ck_assert_str_eq(mt_unstyled(test_arena, text.data), diffs[_i].shown);
}
