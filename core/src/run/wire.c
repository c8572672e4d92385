#include "run/wire.h"

#include "base/containers.h"

#include <string.h>

enum { LONGEST_REPORT = 256 << 20 };

/* The fields of each kind: p a position, P several, t a text, m microseconds, l loop turns, h a hash, d a depth, n a
 * number, c counts. */
static const char *const layouts[MT_REPORT_KINDS] = {
    [MT_HELLO] = "t",           [MT_UNIT] = "ttt",          [MT_PAUSED] = "p",  [MT_BEGIN] = "p",
    [MT_SPAN] = "Pmlnc",        [MT_SHARED_SPAN] = "Pmlnc", [MT_INIT] = "npdc", [MT_UNIT_SKIPPED] = "p",
    [MT_UNIT_FAILED] = "Pnttt", [MT_UNIT_SPUN] = "p",       [MT_KEPT] = "Pntt", [MT_CIRCLE] = "nc",
    [MT_BUSY] = "mn",           [MT_WARNING] = "t",         [MT_DONE] = "t",    [MT_BROKEN] = "t",
    [MT_TRACE] = "c",           [MT_FIELD] = "htt",         [MT_LEFT] = "n",    [MT_OUTLINE] = "htt",
};

typedef struct {
    mt_bytes rest;
    bool garbled;
} reader;

static const uint8_t *take(reader *in, size_t size) {
    in->garbled |= size > in->rest.size;
    if (in->garbled)
        return nullptr;
    in->rest = (mt_bytes){in->rest.data + size, in->rest.size - size};
    return in->rest.data - size;
}

static uint32_t take_int(reader *in) {
    const uint8_t *at = take(in, 4);
    return at ? (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3] : 0;
}

static uint64_t take_long(reader *in) {
    uint64_t high = take_int(in);
    return high << 32 | take_int(in);
}

static uint32_t take_below(reader *in, size_t limit) {
    uint32_t value = take_int(in);
    in->garbled |= value >= limit;
    return in->garbled ? 0 : value;
}

static const char *take_text(reader *in, mt_arena *arena) {
    uint32_t size = take_int(in);
    const uint8_t *bytes = take(in, size);
    return bytes ? mt_copy(arena, bytes, size) : "";
}

static mt_indexes take_positions(reader *in, mt_arena *arena, uint32_t count, mt_wire_bounds bounds) {
    mt_indexes positions = {MT_NEW(arena, uint32_t, count), count, count};
    in->garbled |= count == 0;
    MT_EACH (position, positions)
        *position = take_below(in, bounds.positions);
    return positions;
}

static mt_counts take_counts(reader *in, mt_arena *arena, mt_wire_bounds bounds) {
    size_t pairs = take_below(in, in->rest.size / 4) / 2;
    mt_counts counts = {MT_NEW(arena, mt_count, pairs), pairs, pairs};
    MT_EACH (count, counts) {
        count->probe = take_below(in, bounds.probes);
        count->count = take_int(in);
    }
    return counts;
}

mt_wire_result mt_wire_read(mt_report *out, mt_arena *arena, mt_bytes *input, mt_wire_bounds bounds) {
    reader frame = {*input, false};
    uint32_t size = take_int(&frame);
    if (size > LONGEST_REPORT)
        return MT_WIRE_GARBLED;
    reader in = {{take(&frame, size), size}, false};
    if (frame.garbled)
        return MT_WIRE_INCOMPLETE;

    *out = (mt_report){.kind = take_below(&in, MT_REPORT_KINDS)};
    const char **text = out->texts;
    for (const char *field = layouts[out->kind]; *field; field++) {
        if (*field == 'p' || *field == 'P')
            out->positions = take_positions(&in, arena, *field == 'p' ? 1 : take_below(&in, in.rest.size / 4), bounds);
        else if (*field == 't')
            *text++ = take_text(&in, arena);
        else if (*field == 'm')
            out->microseconds = take_long(&in);
        else if (*field == 'l')
            out->turns = take_long(&in);
        else if (*field == 'h')
            out->hash = take_long(&in);
        else if (*field == 'd')
            out->depth = take_long(&in);
        else if (*field == 'n')
            out->number = take_int(&in);
        else
            out->counts = take_counts(&in, arena, bounds);
    }
    *input = frame.rest;
    return in.garbled || in.rest.size ? MT_WIRE_GARBLED : MT_WIRE_READ;
}

void mt_wire_int(uint8_t **out, uint32_t value) {
    uint8_t bytes[] = {value >> 24, value >> 16, value >> 8, value};
    memcpy(arraddnptr(*out, sizeof bytes), bytes, sizeof bytes);
}

void mt_wire_long(uint8_t **out, uint64_t value) {
    mt_wire_int(out, value >> 32);
    mt_wire_int(out, (uint32_t)value);
}

void mt_wire_ints(uint8_t **out, mt_indexes values) {
    mt_wire_int(out, values.count);
    MT_EACH (value, values)
        mt_wire_int(out, *value);
}

void mt_wire_text(uint8_t **out, const char *text) {
    mt_bytes bytes = {(const uint8_t *)text, strlen(text)};
    mt_wire_int(out, bytes.size);
    memcpy(arraddnptr(*out, bytes.size), bytes.data, bytes.size);
}

void mt_wire_texts(uint8_t **out, mt_strings texts) {
    mt_wire_int(out, texts.count);
    MT_EACH (text, texts)
        mt_wire_text(out, *text);
}
