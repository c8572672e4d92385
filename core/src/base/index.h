/* index.h: a map from strings to pointers that is freed with its arena. Keys are not copied. */
#ifndef MT_INDEX_H
#define MT_INDEX_H
#include "base/arena.h"

typedef struct mt_index mt_index;

mt_index *mt_index_new(mt_arena *arena);
void *mt_index_get(mt_index *index, const char *key); /* nullptr if absent */
void mt_index_put(mt_index *index, const char *key, const void *value);
#endif
