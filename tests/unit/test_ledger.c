#include "base/files.h"
#include "classfile/hash.h"
#include "harness.h"
#include "reuse/carry_over.h"

static mt_stocked_class classes[] = {{.key = 1, .shape = 10, .name = "shop.Cart"}};
static mt_stocked_method methods[] = {{.key = 2, .body = 20}, {.key = 3, .body = 30}};

static mt_ledger *new_ledger(uint64_t jdk) {
    static mt_inventory inventory = {.classes = {classes, 1, 1}, .methods = {methods, 2, 2}};
    static const char *names[] = {"shop.CartTest", "shop.CartTest$Empty"};
    static bool is_in_view[] = {true};
    mt_ledger *ledger = mt_ledger_new(test_arena, (mt_strings){names, 2, 2});
    ledger->inventory = &inventory;
    ledger->is_in_view = is_in_view;
    ledger->roles = MT_NEW(test_arena, uint8_t, 2);
    MT_PUSH(test_arena, ledger->surroundings, (mt_circumstance){"the JDK", jdk});
    return ledger;
}

static const char *stored_catch(void) {
    mt_ledger *ledger = new_ledger(17);
    mt_test_group *group = &ledger->groups.items[0];
    MT_PUSH(test_arena, ledger->tests, (mt_known_test){.name = "shop.CartTest#adds", .cases = 3, .seconds = 0.5});
    MT_PUSH(test_arena, group->tests, 0);
    MT_PUSH(test_arena, group->methods, 1);
    group->is_recorded = true;
    *mt_entry_of(ledger, "m1") = (mt_ledger_entry){.id = "m1",
                                                   .method = 1,
                                                   .made_in = 1,
                                                   .reached_by = group->tests,
                                                   .finding = MT_FOUND_CAUGHT,
                                                   .catcher_name = "shop.CartTest#adds",
                                                   .reason = "expected 2"};
    const char *path = mt_format(test_arena, "%s/cache/suite", test_directory());
    ck_assert(mt_ledger_write(ledger, path, &(mt_error){0}));
    return path;
}

TEST(a_nested_class_is_of_the_group_around_it) {
    const mt_ledger *ledger = new_ledger(17);
    ck_assert_uint_eq(ledger->groups.count, 2);
    ck_assert_uint_eq(mt_group_of(ledger, "shop.CartTest$Full$Twice"), 0);
    ck_assert_uint_eq(mt_group_of(ledger, "shop.CartTests"), 1);
}

TEST(other_surroundings_leave_only_the_name_of_the_catcher) {
    mt_stored_ledger stored;
    ck_assert(mt_ledger_read(&stored, test_arena, stored_catch()));
    ck_assert_str_eq(stored.entries.items[0].reason, "expected 2");
    mt_ledger *ledger = new_ledger(21);
    ck_assert_str_eq(mt_carry_over(ledger, &stored), "the JDK has changed");
    const mt_ledger_entry *entry = mt_entry_of(ledger, "m1");
    ck_assert_int_eq(entry->finding, MT_NOT_TRIED);
    ck_assert_str_eq(entry->catcher_name, "shop.CartTest#adds");
    ck_assert(!ledger->groups.items[0].is_recorded);
}

/* The checksum is made to fit, so that the reader's own checks are what is tried. */
TEST(a_file_with_any_byte_changed_is_refused_or_is_in_range) {
    const char *path = stored_catch();
    mt_bytes whole;
    ck_assert(mt_read_file(&whole, test_arena, path, 1 << 20, &(mt_error){0}));
    size_t size = whole.size - sizeof(uint64_t), refused = 0;
    for (size_t at = 0; at < size; at++) {
        uint8_t *bytes = (uint8_t *)mt_copy(test_arena, whole.data, whole.size);
        bytes[at] ^= 0x41;
        memcpy(bytes + size, &(uint64_t){XXH3_64bits(bytes, size)}, sizeof(uint64_t));
        ck_assert(mt_write_file(path, (mt_bytes){bytes, whole.size}, &(mt_error){0}));
        mt_stored_ledger stored;
        if (!mt_ledger_read(&stored, test_arena, path)) {
            refused++;
            continue;
        }
        MT_EACH (entry, stored.entries)
            ck_assert_uint_lt(entry->method, stored.methods.count);
        ck_assert_ptr_nonnull(mt_carry_over(new_ledger(21), &stored));
    }
    ck_assert_uint_gt(refused, size / 4);
}
