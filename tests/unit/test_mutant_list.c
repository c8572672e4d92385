#include "harness.h"

#include "base/files.h"
#include "config/mutant_list.h"

#include <stdlib.h>

static const char *text_of(const char *path) {
    mt_bytes bytes;
    mt_error err;
    ck_assert_msg(mt_read_file(&bytes, test_arena, path, 1 << 20, &err), "%s", err.message);
    return (const char *)bytes.data;
}

static mt_mutant_list read_list(mt_list_kind kind) {
    mt_mutant_list list;
    mt_error err;
    ck_assert_msg(mt_list_read(&list, test_arena, test_directory(), kind, &err), "%s", err.message);
    return list;
}

static mt_mutant_list ignores_of(const char *text) {
    test_file(".mutastic/ignores.yaml", text);
    return read_list(MT_IGNORES);
}

/* Returns the new text. */
static const char *edit(mt_mutant_list list, const char *removed, const char *added, const char *reason) {
    mt_listed_mutants wanted = {0};
    mt_error err;
    MT_EACH (entry, list.entries)
        if (strcmp(entry->id, removed) != 0)
            MT_PUSH(test_arena, wanted, *entry);
    if (added)
        MT_PUSH(test_arena, wanted, (mt_listed_mutant){.id = added, .reason = reason});
    ck_assert_msg(mt_list_write(&list, test_arena, wanted, &err), "%s", err.message);
    return text_of(list.path);
}

#define STORED_IGNORES text_of("tests/fixtures/formats/v1/ignores.yaml")

TEST(the_stored_samples_of_version_1_are_read) {
    mt_listed_mutants ignores = ignores_of(STORED_IGNORES).entries;
    ck_assert_uint_eq(ignores.count, 2);
    ck_assert_str_eq(ignores.items[0].reason, "either way is fine: no price adds up to 50.00");
    ck_assert_str_eq(ignores.items[1].member, "shop.Cart#refund");
    test_file(".mutastic/baseline.yaml", text_of("tests/fixtures/formats/v1/baseline.yaml"));
    ck_assert_str_eq(mt_listed_find(read_list(MT_BASELINE).entries, "m355868787f32")->operator_name, "math");
}

static const struct {
    const char *id, *context;
} insertions[] = {
    {"m111111111111", "mutants:\n  m111111111111:\n    reason: new\n  # Agreed"},
    {"m333333333333", "# for now\n  m333333333333:\n    reason: new\n  m555555555555:"},
    {"m999999999999", "accountants\n\n  m999999999999:\n    reason: new\n# The end.\n"},
};

TEST_EACH(an_entry_goes_in_its_place_and_leaves_no_trace, insertions) {
    const char *added = edit(ignores_of(STORED_IGNORES), "", insertions[_i].id, "new");
    ck_assert_contains(added, insertions[_i].context);
    ck_assert_str_eq(edit(read_list(MT_IGNORES), insertions[_i].id, nullptr, nullptr), STORED_IGNORES);
}

TEST(removing_an_entry_keeps_the_comments) {
    const char *text = edit(ignores_of(STORED_IGNORES), "m222222222222", nullptr, nullptr);
    ck_assert_contains(text,
                       "mutants:\n  # Agreed in the review of the shipping rules.\n  # for now\n  m555555555555:\n");
}

TEST(an_edit_follows_the_files_own_layout) {
    const char *old = "\xEF\xBB\xBFmutants:\r\n    m111111111111: {reason: old}";
    ck_assert_str_eq(edit(ignores_of(old), "", "m222222222222", "new"),
                     mt_format(test_arena, "%s\r\n    m222222222222:\r\n      reason: new\r\n", old));
}

TEST(a_layout_that_cannot_be_edited_is_left_alone) {
    const char *old = "mutants: {m111111111111: {reason: old}}\n";
    mt_mutant_list list = ignores_of(old);
    mt_error err;
    ck_assert(!mt_list_write(&list, test_arena, (mt_listed_mutants){0}, &err));
    ck_assert_contains(err.message, "unchanged");
    ck_assert_str_eq(text_of(list.path), old);
}

TEST(any_reason_survives_any_series_of_edits) {
    static const char *const reasons[] = {"a: b # c",   "two\nlines\n", "null",   "- [x]",          "'\"\\",
                                          " Größe 😀 ", "*a",           "\033\t", "a\xE2\x80\xA8z", "a\xC2\x85z"};
    const char *expected[8] = {0};
    unsigned seed = 7;
    for (int step = 0; step < 200; step++) {
        int slot = rand_r(&seed) % 8;
        const char *id = mt_format(test_arena, "m%012d", slot);
        expected[slot] = rand_r(&seed) % 3 ? reasons[rand_r(&seed) % (sizeof reasons / sizeof *reasons)] : nullptr;
        edit(read_list(MT_IGNORES), id, expected[slot] ? id : nullptr, expected[slot]);
        mt_listed_mutants entries = read_list(MT_IGNORES).entries;
        for (slot = 0; slot < 8; slot++) {
            const mt_listed_mutant *entry = mt_listed_find(entries, mt_format(test_arena, "m%012d", slot));
            ck_assert_pstr_eq(entry ? entry->reason : nullptr, expected[slot]);
        }
    }
}

static const struct {
    const char *yaml, *complaint;
} bad_lists[] = {
    {"version: 2\n", "Upgrade"},
    {"mutants:\n  - m111111111111\n", ":2:3: 'mutants' must map ids"},
    {"mutants:\n  m11: {reason: x}\n", ":2:3: 'm11' is not a mutant's id"},
    {"mutants:\n  m111111111111: {in: a}\n", "no reason"},
    {"mutants:\n<<<<<<< HEAD\n", "merge conflict"},
};

TEST_EACH(a_bad_list_is_refused, bad_lists) {
    mt_mutant_list list;
    mt_error err;
    test_file(".mutastic/ignores.yaml", bad_lists[_i].yaml);
    ck_assert(!mt_list_read(&list, test_arena, test_directory(), MT_IGNORES, &err));
    ck_assert_contains(err.message, bad_lists[_i].complaint);
}
