#include "base/containers.h"
#include "harness.h"
#include "run/selection.h"
#include "run/wire.h"

static mt_strings words(const char *text) {
    return mt_split(test_arena, text, ' ');
}

static const char *selected(mt_suite suite, const char *include, const char *exclude) {
    mt_entry entries[] = {
        {.path = "/classes", .class_names = words("shop.Cart")},
        {.path = "/tests", .class_names = words("shop.ATest shop.ATest$1 shop.ATest$In shop.x.BTest")}};
    suite.test_classes = words("/tests");
    mt_job job = {.options = {.include_tests = words(include), .exclude_tests = words(exclude)}};
    mt_launch launch = {.job = &job, .project = &(mt_project){.entries = {entries, 2, 2}}, .suite = &suite};
    return mt_join(test_arena, mt_select_classes(test_arena, &launch), " ");
}

static const struct {
    const char *include, *exclude, *classes;
} choices[] = {
    {"", "", "shop.ATest shop.ATest$In shop.x.BTest"},
    {"shop.*", "", "shop.ATest shop.ATest$In"},
    {"**.BTest#adds", "", "shop.x.BTest"},
    {"shop.ATest$In", "", "shop.ATest shop.ATest$In"},
    {"", "shop.ATest", "shop.x.BTest"},
    {"", "shop.ATest$In", "shop.ATest shop.x.BTest"},
    {"", "**#adds", "shop.ATest shop.ATest$In shop.x.BTest"},
    {"shop.x.*", "**Test", ""},
};

TEST_EACH(globs_choose_the_classes_to_search, choices) {
    ck_assert_str_eq(selected((mt_suite){0}, choices[_i].include, choices[_i].exclude), choices[_i].classes);
}

TEST(the_builds_list_keeps_its_order_even_when_it_is_empty) {
    mt_suite suite = {.lists_tests = true, .tests = words("shop.x.BTest shop.Gone shop.ATest")};
    ck_assert_str_eq(selected(suite, "", "shop.Gone"), "shop.x.BTest shop.ATest");
    ck_assert_str_eq(selected((mt_suite){.lists_tests = true}, "", ""), "");
}

static const struct {
    const char *glob, *expression;
} globs[] = {
    {"shop.*#add?", "(?:shop\\.[^.#]*\\#add[^.#])"},
    {"**Test#is*", "(?:[^#]*Test\\#is.*)"},
    {"A$In", "(?:A\\$In(\\$[^#]*)?#.*)"},
    {"shop.ATest", ""},
};

TEST_EACH(a_glob_that_looks_inside_a_class_goes_to_the_worker_as_an_expression, globs) {
    mt_job job = {.options.include_tests = words(globs[_i].glob)};
    uint8_t *sent = mt_worker_settings(&(mt_launch){.job = &job, .suite = &(mt_suite){0}}), *expected = nullptr;
    mt_wire_texts(&expected, (mt_strings){0}); /* the frameworks */
    mt_wire_texts(&expected, words(globs[_i].expression));
    ck_assert_uint_gt(arrlenu(sent), arrlenu(expected));
    ck_assert_mem_eq(sent, expected, arrlenu(expected));
    arrfree(sent);
    arrfree(expected);
}
