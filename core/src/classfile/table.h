/* table.h: a map in an arena whose keys are already hashes (hash.h). Unlike stb_ds it shares nothing between threads.
 */
#ifndef MT_TABLE_H
#define MT_TABLE_H
#include "base/arena.h"

typedef struct {
    uint64_t key; /* 0 in a free slot */
    union {
        uint32_t number;
        void *pointer;
    };
} mt_slot;

/* Starts as `mt_table table = {.arena = arena}`. */
typedef struct {
    mt_arena *arena;
    mt_slot *slots;
    size_t count, capacity;
} mt_table;

/* The key's slot, which holds zero if it is new. It moves at the next call. */
mt_slot *mt_slot_of(mt_table *table, uint64_t key);
#endif
