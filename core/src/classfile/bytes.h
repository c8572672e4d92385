/* bytes.h: big-endian numbers, read with a bounds check and written to a buffer that grows. */
#ifndef MT_BYTES_H
#define MT_BYTES_H
#include "base/arena.h"

#include <string.h>

/* Reading past the end gives zeroes and sets `ran_out`, so a structure is checked once, after its last field. */
typedef struct {
    const uint8_t *at, *end;
    bool ran_out;
} mt_reader;

static inline mt_reader mt_reader_of(mt_bytes bytes) {
    return (mt_reader){bytes.data, bytes.data + bytes.size, false};
}

static inline mt_bytes mt_read_bytes(mt_reader *in, size_t size) {
    if (size > (size_t)(in->end - in->at)) {
        in->ran_out = true;
        in->at = in->end;
        return (mt_bytes){in->end, 0};
    }
    in->at += size;
    return (mt_bytes){in->at - size, size};
}

static inline uint32_t mt_read_number(mt_reader *in, size_t size) {
    mt_bytes bytes = mt_read_bytes(in, size);
    uint32_t number = 0;
    for (size_t i = 0; i < bytes.size; i++)
        number = number << 8 | bytes.data[i];
    return number;
}
#define mt_u1(in) ((uint8_t)mt_read_number((in), 1))
#define mt_u2(in) ((uint16_t)mt_read_number((in), 2))
#define mt_u4(in) mt_read_number((in), 4)

typedef struct {
    mt_arena *arena;
    uint8_t *data;
    size_t size, capacity;
} mt_buffer;

/* Returns the `size` bytes that it adds. */
static inline uint8_t *mt_extend(mt_buffer *out, size_t size) {
    if (!out->data || size > out->capacity - out->size) {
        out->capacity = out->size * 2 + size + 256;
        uint8_t *grown = mt_alloc(out->arena, out->capacity);
        if (out->data)
            memcpy(grown, out->data, out->size);
        out->data = grown;
    }
    out->size += size;
    return out->data + out->size - size;
}

static inline void mt_put_bytes(mt_buffer *out, const void *bytes, size_t size) {
    if (size)
        memcpy(mt_extend(out, size), bytes, size);
}

static inline void mt_set_number(uint8_t *at, uint32_t number, size_t size) {
    for (; size > 0; number >>= 8)
        at[--size] = (uint8_t)number;
}
#define mt_put1(out, number) mt_set_number(mt_extend((out), 1), (uint32_t)(number), 1)
#define mt_put2(out, number) mt_set_number(mt_extend((out), 2), (uint32_t)(number), 2)
#define mt_put4(out, number) mt_set_number(mt_extend((out), 4), (uint32_t)(number), 4)
#endif
