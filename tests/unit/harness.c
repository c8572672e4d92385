#include "harness.h"

#include "base/files.h"

#include <stdlib.h>

enum { SECONDS_PER_TEST = 120 };

mt_arena *test_arena;
static TCase *tests;
static char *directory;

static void set_up(void) {
    test_arena = mt_arena_new();
}

static void tear_down(void) {
    if (directory)
        mt_remove_tree(directory);
    directory = nullptr;
    mt_arena_free(test_arena);
}

const char *test_directory(void) {
    if (!directory)
        directory = mkdtemp(mt_strdup(test_arena, "/tmp/mutastic-unit-XXXXXX"));
    ck_assert_ptr_nonnull(directory);
    return directory;
}

const char *test_file(const char *name, const char *text) {
    mt_error err;
    const char *path = mt_format(test_arena, "%s/%s", test_directory(), name);
    ck_assert_msg(mt_make_directories(mt_absolute(test_arena, path, ".."), &err) &&
                      mt_write_file(path, (mt_bytes){(const uint8_t *)text, strlen(text)}, &err),
                  "%s", err.message);
    return path;
}

void harness_add(const TTest *test, int count) {
    if (!tests) {
        tests = tcase_create("unit");
        tcase_add_checked_fixture(tests, set_up, tear_down);
        tcase_set_timeout(tests, SECONDS_PER_TEST);
    }
    tcase_add_loop_test(tests, test, 0, count);
}

int main(void) {
    Suite *suite = suite_create("mutastic");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_MINIMAL);
    int failed = srunner_ntests_failed(runner), run = srunner_ntests_run(runner);
    if (failed)
        srunner_print(runner, CK_NORMAL);
    srunner_free(runner);
    return failed || !run ? EXIT_FAILURE : EXIT_SUCCESS;
}
