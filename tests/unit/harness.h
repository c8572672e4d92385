/* harness.h: Check tests that register themselves. Each runs in a process of its own, from the repository's root. */
#ifndef MT_HARNESS_H
#define MT_HARNESS_H
#include "base/arena.h"

#include <check.h>
#include <string.h>

/* TEST(name) { ... } */
#define TEST(name) TEST_LOOP(name, 1)
/* Runs once for each row of a table; `_i` is the row's index. */
#define TEST_EACH(name, table) TEST_LOOP(name, sizeof(table) / sizeof *(table))
#define TEST_LOOP(name, count)                                                                                         \
    static void name(int _i);                                                                                          \
    [[gnu::constructor]] static void add_##name(void) {                                                                \
        static const TTest test = {#name, name, __FILE__, __LINE__};                                                   \
        harness_add(&test, (int)(count));                                                                              \
    }                                                                                                                  \
    static void name([[maybe_unused]] int _i)

#define ck_assert_contains(text, part) ck_assert_msg(strstr((text), (part)), "no \"%s\" in: %s", (part), (text))

/* Each test starts with an empty arena. */
extern mt_arena *test_arena;
/* An absolute directory that is empty at first and is removed after the test. */
const char *test_directory(void);
/* Writes `text` to `name` under test_directory(), and returns its path. */
const char *test_file(const char *name, const char *text);

void harness_add(const TTest *test, int count);
#endif
