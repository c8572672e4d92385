/* arena.h: memory that is freed all at once, and lists and strings that live in it. One thread uses an arena at a time.
 * Every size that input controls is bounded by its reader, so running out of memory aborts instead of returning. */
#ifndef MT_ARENA_H
#define MT_ARENA_H
#include <stddef.h>
#include <stdint.h>

typedef struct mt_arena mt_arena;

[[gnu::returns_nonnull]] mt_arena *mt_arena_new(void);
void mt_arena_free(mt_arena *arena); /* accepts nullptr */
/* Calls release(object) when the arena is freed, latest first. */
void mt_arena_defer(mt_arena *arena, void (*release)(void *), void *object);

[[gnu::returns_nonnull]] void *mt_alloc(mt_arena *arena, size_t size); /* zeroed */
#define MT_NEW(arena, type, count) ((type *)mt_alloc((arena), sizeof(type) * (size_t)(count)))

/* A copy of `size` bytes with a NUL after them. */
[[gnu::returns_nonnull]] char *mt_copy(mt_arena *arena, const void *bytes, size_t size);
[[gnu::returns_nonnull]] char *mt_strdup(mt_arena *arena, const char *text);
[[gnu::returns_nonnull, gnu::format(printf, 2, 3)]] char *mt_format(mt_arena *arena, const char *format, ...);

/* A growable array; all zeroes is an empty one. Growing it moves its items. */
#define MT_LIST(type)                                                                                                  \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }
#define MT_PUSH(arena, list, ...)                                                                                      \
    do {                                                                                                               \
        typeof(*(list).items) pushed = (__VA_ARGS__);                                                                  \
        (list).items = mt_reserve((arena), (list).items, sizeof pushed, (list).count, &(list).capacity);               \
        (list).items[(list).count++] = pushed;                                                                         \
    } while (0)
/* `item` points to each element in turn. */
#define MT_EACH(item, list)                                                                                            \
    for (typeof(*(list).items) *item = (list).items; item && item != (list).items + (list).count; item++)

/* MT_PUSH's helper: the items, with room for one more. */
[[gnu::returns_nonnull]] void *mt_reserve(mt_arena *arena, void *items, size_t size, size_t count, size_t *capacity);

typedef MT_LIST(const char *) mt_strings;
typedef MT_LIST(uint32_t) mt_indexes;

typedef struct {
    const uint8_t *data;
    size_t size;
} mt_bytes;

char *mt_join(mt_arena *arena, mt_strings parts, const char *separator);
mt_strings mt_split(mt_arena *arena, const char *text, char separator); /* leaves out empty parts */
bool mt_strings_have(mt_strings strings, const char *wanted);

bool mt_indexes_have(mt_indexes indexes, uint32_t wanted);
mt_indexes mt_copy_indexes(mt_arena *arena, mt_indexes indexes);
void mt_sort_indexes(mt_indexes *indexes);                               /* rising, each once */
mt_indexes mt_union(mt_arena *arena, mt_indexes left, mt_indexes right); /* sorted so */
#endif
