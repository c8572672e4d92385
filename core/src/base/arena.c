#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef MT_SANITIZE
enum { BLOCK_SIZE = 0 }; /* a block per object, so that memory checkers see each one's edges */
#else
enum { BLOCK_SIZE = 64 * 1024 };
#endif
enum { ALIGNMENT = 8 };

typedef struct block {
    struct block *next;
    char bytes[];
} block;

typedef struct deferred {
    struct deferred *next;
    void (*release)(void *);
    void *object;
} deferred;

struct mt_arena {
    deferred *deferred;
    block *blocks;
    char *next;
    size_t left;
};

static void *zeroed(size_t size) {
    void *memory = calloc(1, size);
    if (!memory)
        abort();
    return memory;
}

static char *add_block(mt_arena *arena, size_t size) {
    block *added = zeroed(sizeof(block) + size);
    added->next = arena->blocks;
    arena->blocks = added;
    return added->bytes;
}

mt_arena *mt_arena_new(void) {
    return zeroed(sizeof(mt_arena));
}

void mt_arena_defer(mt_arena *arena, void (*release)(void *), void *object) {
    deferred *added = (deferred *)add_block(arena, sizeof(deferred));
    *added = (deferred){arena->deferred, release, object};
    arena->deferred = added;
}

void mt_arena_free(mt_arena *arena) {
    for (deferred *each = arena ? arena->deferred : nullptr; each; each = each->next)
        each->release(each->object);
    while (arena && arena->blocks) {
        block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    free(arena);
}

void *mt_alloc(mt_arena *arena, size_t size) {
    if (size == 0 || size > BLOCK_SIZE / 8)
        return add_block(arena, size);
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > arena->left) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->left = BLOCK_SIZE;
    }
    arena->left -= size;
    arena->next += size;
    return arena->next - size;
}

char *mt_copy(mt_arena *arena, const void *bytes, size_t size) {
    char *copy = mt_alloc(arena, size + 1);
    if (size)
        memcpy(copy, bytes, size);
    return copy;
}

char *mt_strdup(mt_arena *arena, const char *text) {
    return mt_copy(arena, text, strlen(text));
}

char *mt_format(mt_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = mt_alloc(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *mt_reserve(mt_arena *arena, void *items, size_t size, size_t count, size_t *capacity) {
    if (items && count < *capacity)
        return items;
    *capacity = count ? count * 2 : 4;
    void *grown = mt_alloc(arena, *capacity * size);
    if (items)
        memcpy(grown, items, count * size);
    return grown;
}

char *mt_join(mt_arena *arena, mt_strings parts, const char *separator) {
    size_t size = 1;
    MT_EACH (part, parts)
        size += strlen(*part) + strlen(separator);
    char *joined = mt_alloc(arena, size), *end = joined;
    for (size_t i = 0; i < parts.count; i++)
        end += sprintf(end, "%s%s", i ? separator : "", parts.items[i]);
    return joined;
}

mt_strings mt_split(mt_arena *arena, const char *text, char separator) {
    mt_strings parts = {0};
    while (*text) {
        size_t length = strcspn(text, (char[]){separator, 0});
        if (length)
            MT_PUSH(arena, parts, mt_copy(arena, text, length));
        text += length + (text[length] != 0);
    }
    return parts;
}

bool mt_strings_have(mt_strings strings, const char *wanted) {
    MT_EACH (each, strings)
        if (strcmp(*each, wanted) == 0)
            return true;
    return false;
}

static int ascending(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void mt_sort_indexes(mt_indexes *indexes) {
    if (!indexes->count)
        return;
    qsort(indexes->items, indexes->count, sizeof *indexes->items, ascending);
    size_t kept = 1;
    for (size_t i = 1; i < indexes->count; i++)
        if (indexes->items[i] != indexes->items[kept - 1])
            indexes->items[kept++] = indexes->items[i];
    indexes->count = kept;
}

bool mt_indexes_have(mt_indexes indexes, uint32_t wanted) {
    MT_EACH (index, indexes)
        if (*index == wanted)
            return true;
    return false;
}

mt_indexes mt_copy_indexes(mt_arena *arena, mt_indexes indexes) {
    return (mt_indexes){(uint32_t *)mt_copy(arena, indexes.items, indexes.count * sizeof *indexes.items), indexes.count,
                        indexes.count};
}

mt_indexes mt_union(mt_arena *arena, mt_indexes left, mt_indexes right) {
    mt_indexes both = {MT_NEW(arena, uint32_t, left.count + right.count), 0, left.count + right.count};
    MT_EACH (index, left)
        both.items[both.count++] = *index;
    MT_EACH (index, right)
        both.items[both.count++] = *index;
    mt_sort_indexes(&both);
    return both;
}
