#include "harness.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

static const struct {
    const char *said, *shown;
} escapes[] = {
    {"Größe 😀\ttab", "Größe 😀\ttab"},
    {"a\033[2Jb", "a\\x1b[2Jb"},
    {"a\r\nb", "a\\x0d\\x0ab"},
    {"a\xC2\x9B"
     "b",
     "a\\u009bb"},
    {"a\xE2\x80\xA8"
     "b",
     "a\\u2028b"},
    {"caf\xE9", "caf\\xe9"},
    {"\xC0\x80\xED\xA0\x80", "\\xc0\\x80\\xed\\xa0\\x80"},
};

TEST_EACH(control_characters_are_spelt_out, escapes) {
    mt_text text = {.arena = test_arena};
    mt_say(&text, MT_RED, "%s", escapes[_i].said);
    ck_assert_str_eq(text.data, mt_format(test_arena, "\033[31m%s\033[0m", escapes[_i].shown));
    ck_assert_str_eq(mt_unstyled(test_arena, text.data), escapes[_i].shown);
}

TEST(lines_are_indented_and_ended_whatever_their_length) {
    mt_text text = {.arena = test_arena};
    const char *long_line = mt_format(test_arena, "%2000s", "end");
    mt_say_lines(&text, MT_PLAIN, 2, mt_format(test_arena, "one\r\n%s", long_line));
    ck_assert_str_eq(text.data, mt_format(test_arena, "  one\n  %s\n", long_line));
}

TEST(json_is_printed_as_valid_utf8) {
    cJSON *json = mt_json_own(test_arena, cJSON_CreateString("caf\xE9 ü"));
    ck_assert_str_eq(mt_json_print(test_arena, json), "\"caf\xEF\xBF\xBD ü\"");
}

TEST(a_near_name_is_suggested_and_a_far_one_gets_the_list) {
    mt_strings valid = mt_split(test_arena, "skip mutate reason", ' ');
    ck_assert_str_eq(mt_suggest(test_arena, "REASN", valid), "Did you mean 'reason'?");
    ck_assert_str_eq(mt_suggest(test_arena, "why", valid), "Use one of: skip, mutate, reason.");
}

TEST(a_relative_path_goes_by_whole_folders) {
    ck_assert_str_eq(mt_relative(test_arena, "/a/shop", "/a/shop/src/X.java"), "src/X.java");
    ck_assert_str_eq(mt_relative(test_arena, "/a/shop", "/a/shopping/X.java"), "../shopping/X.java");
    ck_assert_str_eq(mt_relative(test_arena, "/", "/"), ".");
}
