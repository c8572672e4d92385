#include "base/index.h"

#include "base/containers.h"

struct mt_index {
    struct {
        const char *key;
        void *value;
    } *map;
};

static void release(void *index) {
    shfree(((mt_index *)index)->map);
}

mt_index *mt_index_new(mt_arena *arena) {
    mt_index *index = MT_NEW(arena, mt_index, 1);
    mt_arena_defer(arena, release, index);
    return index;
}

void *mt_index_get(mt_index *index, const char *key) {
    return shget(index->map, key);
}

void mt_index_put(mt_index *index, const char *key, const void *value) {
    shput(index->map, key, (void *)value);
}
