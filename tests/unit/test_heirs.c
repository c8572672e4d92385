#include "harness.h"
#include "run/heirs.h"

enum { TRIGGER, SLOW_USER, SLOW_USER_OF_A_COPY, SLOW_STRANGER, QUICK_STRANGER, UNITS };
enum { TABLE, COPY, OTHER, CLASSES };

/* The one mutant is in what TABLE's initialiser runs, and COPY's initialiser reads TABLE. */
static mt_session *new_session(void) {
    static const mt_weave weave = {.classes.count = CLASSES};
    mt_session *session = MT_NEW(test_arena, mt_session, 1);
    session->weave = &weave;
    for (uint32_t unit = 0; unit < UNITS; unit++)
        MT_PUSH(test_arena, session->units,
                (mt_unit){.cold_seconds = unit == QUICK_STRANGER ? 0.1 : 60, .needs_from = unit});
    session->reach = MT_NEW(test_arena, mt_reach, 1);
    session->reach->initialised_by = TRIGGER;
    session->reach->changes_initialiser = true;
    session->reach->initialises = mt_one_unit(test_arena, TABLE);
    session->heirs = MT_NEW(test_arena, mt_indexes, CLASSES);
    session->copiers = MT_NEW(test_arena, mt_indexes, CLASSES);
    session->heirs[TABLE] = mt_one_unit(test_arena, SLOW_USER);
    session->heirs[COPY] = mt_one_unit(test_arena, SLOW_USER_OF_A_COPY);
    session->heirs[OTHER] = mt_one_unit(test_arena, SLOW_STRANGER);
    session->copiers[TABLE] = mt_one_unit(test_arena, COPY);
    session->copiers[COPY] = mt_one_unit(test_arena, TABLE);
    return session;
}

static mt_indexes kept_of(const mt_session *session, mt_estate estate) {
    return mt_without_slow_strangers(session, test_arena, mt_find_heirs(session, test_arena, 0, estate));
}

static mt_indexes kept_unseen(const mt_session *session) {
    return kept_of(session, mt_presume_estate(session, test_arena, 0));
}

TEST(of_a_class_only_the_readers_of_a_field_that_differs_are_kept) {
    enum { READS_ANOTHER, READS_IT };
    mt_session *session = new_session();
    session->units.items[SLOW_USER].readers = mt_one_unit(test_arena, READS_ANOTHER);
    session->units.items[SLOW_STRANGER].readers = mt_one_unit(test_arena, READS_IT);
    mt_indexes units = kept_of(session, (mt_estate){.is_reader = (bool[]){[READS_IT] = true}});
    const uint32_t expected[] = {TRIGGER, SLOW_STRANGER, QUICK_STRANGER};
    ck_assert_uint_eq(units.count, 3);
    ck_assert_mem_eq(units.items, expected, sizeof expected);
}

TEST(only_a_slow_stranger_is_left_out) {
    mt_indexes units = kept_unseen(new_session());
    const uint32_t expected[] = {TRIGGER, SLOW_USER, SLOW_USER_OF_A_COPY, QUICK_STRANGER};
    ck_assert_uint_eq(units.count, 4);
    ck_assert_mem_eq(units.items, expected, sizeof expected);
}

TEST(what_a_library_may_keep_needs_the_whole_suite) {
    mt_session *session = new_session();
    session->reach->may_be_registered = true;
    ck_assert_uint_eq(kept_unseen(session).count, UNITS);
    session = new_session();
    session->units.items[SLOW_USER].does_less_later = true;
    ck_assert_uint_eq(kept_unseen(session).count, UNITS);
}
