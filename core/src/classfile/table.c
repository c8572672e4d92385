#include "classfile/table.h"

enum { FIRST_CAPACITY = 64 };

static mt_slot *find(const mt_table *table, uint64_t key) {
    size_t at = key & (table->capacity - 1);
    while (table->slots[at].key && table->slots[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->slots[at];
}

static void grow(mt_table *table) {
    mt_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    table->slots = MT_NEW(table->arena, mt_slot, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *find(table, old.slots[i].key) = old.slots[i];
}

mt_slot *mt_slot_of(mt_table *table, uint64_t key) {
    if (table->count >= table->capacity / 2)
        grow(table);
    key += !key;
    mt_slot *slot = find(table, key);
    table->count += !slot->key;
    slot->key = key;
    return slot;
}
