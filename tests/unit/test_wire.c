#include "base/containers.h"
#include "harness.h"
#include "run/wire.h"

static const mt_wire_bounds bounds = {.positions = 3, .probes = 10};

/* The ints after their length. */
static mt_bytes framed(const uint32_t *ints, size_t count) {
    uint8_t *message = nullptr;
    mt_wire_int(&message, 4 * count);
    for (size_t i = 0; i < count; i++)
        mt_wire_int(&message, ints[i]);
    mt_bytes bytes = {(const uint8_t *)mt_copy(test_arena, message, arrlenu(message)), arrlenu(message)};
    arrfree(message);
    return bytes;
}

static const uint32_t span[] = {MT_SPAN, 2, 0, 2, 1, 5, 0, 77, 4, 2, 9, 300};

TEST(a_span_is_read_field_by_field) {
    mt_bytes input = framed(span, sizeof span / sizeof *span);
    mt_report report;
    ck_assert_int_eq(mt_wire_read(&report, test_arena, &input, bounds), MT_WIRE_READ);
    ck_assert_uint_eq(input.size, 0);
    ck_assert_uint_eq(report.positions.count, 2);
    ck_assert_uint_eq(report.positions.items[1], 2);
    ck_assert_uint_eq(report.microseconds, (1ULL << 32) + 5);
    ck_assert_uint_eq(report.turns, 77);
    ck_assert_uint_eq(report.number, 4);
    ck_assert_uint_eq(report.counts.count, 1);
    ck_assert_uint_eq(report.counts.items[0].probe, 9);
    ck_assert_uint_eq(report.counts.items[0].count, 300);
}

TEST(a_report_that_has_partly_arrived_is_left_where_it_is) {
    mt_bytes whole = framed(span, sizeof span / sizeof *span);
    for (size_t size = 0; size < whole.size; size++) {
        mt_bytes part = {whole.data, size};
        ck_assert_int_eq(mt_wire_read(&(mt_report){0}, test_arena, &part, bounds), MT_WIRE_INCOMPLETE);
        ck_assert_uint_eq(part.size, size);
    }
}

TEST(texts_are_read_as_they_were_written_one_report_at_a_time) {
    const char *const texts[] = {"größer", ""};
    uint8_t *message = nullptr;
    for (size_t i = 0; i < 2; i++) {
        mt_wire_int(&message, 8 + strlen(texts[i]));
        mt_wire_int(&message, MT_WARNING);
        mt_wire_text(&message, texts[i]);
    }
    mt_bytes input = {message, arrlenu(message)};
    for (size_t i = 0; i < 2; i++) {
        mt_report report;
        ck_assert_int_eq(mt_wire_read(&report, test_arena, &input, bounds), MT_WIRE_READ);
        ck_assert_str_eq(report.texts[0], texts[i]);
    }
    arrfree(message);
}

static const struct {
    const char *fault;
    size_t count;
    uint32_t ints[8];
} garbled[] = {
    {"no kind", 0, {0}},
    {"an unknown kind", 2, {MT_REPORT_KINDS, 0}},
    {"a position past the run", 2, {MT_BEGIN, 3}},
    {"a missing field", 1, {MT_BEGIN}},
    {"a field too many", 3, {MT_BEGIN, 0, 0}},
    {"a text longer than its report", 2, {MT_DONE, UINT32_MAX}},
    {"a failure of no unit", 5, {MT_UNIT_FAILED, 0, 0, 0, 0}},
    {"a list longer than its report", 5, {MT_UNIT_FAILED, INT32_MAX, 0, 0, 0}},
    {"a probe that does not exist", 4, {MT_TRACE, 2, 10, 1}},
};

TEST_EACH(nonsense_is_refused, garbled) {
    mt_bytes input = framed(garbled[_i].ints, garbled[_i].count);
    ck_assert_msg(mt_wire_read(&(mt_report){0}, test_arena, &input, bounds) == MT_WIRE_GARBLED, "%s",
                  garbled[_i].fault);
}

TEST(an_absurd_length_is_not_waited_for) {
    mt_bytes input = {(const uint8_t *)"GET ", 4};
    ck_assert_int_eq(mt_wire_read(&(mt_report){0}, test_arena, &input, bounds), MT_WIRE_GARBLED);
}
