/* json.h: cJSON, with trees that an arena frees. Getters accept nullptr and values of the wrong type. */
#ifndef MT_JSON_H
#define MT_JSON_H
#include "base/arena.h"
#include "base/error.h"

#include <cjson/cJSON.h>

/* Returns `root`, which is now deleted with the arena. */
cJSON *mt_json_own(mt_arena *arena, cJSON *root);
/* `name` stands for the bytes in a message, which ends with `cure`. */
bool mt_json_parse(cJSON **out, mt_arena *arena, mt_bytes bytes, const char *name, const char *cure, mt_error *err);
/* One line of valid UTF-8. */
const char *mt_json_print(mt_arena *arena, const cJSON *json);

cJSON *mt_get(const cJSON *object, const char *key);
const char *mt_get_text(const cJSON *object, const char *key, const char *fallback);
double mt_get_number(const cJSON *object, const char *key, double fallback);
size_t mt_get_count(const cJSON *object, const char *key); /* 0 unless it is from 0 to 2^32 - 1 */
bool mt_get_flag(const cJSON *object, const char *key, bool fallback);
mt_strings mt_get_texts(mt_arena *arena, const cJSON *object, const char *key);

/* These replace what the key held, and a nullptr removes it. They search the object, so are not for large ones. */
cJSON *mt_put(cJSON *object, const char *key, cJSON *value); /* returns `value`, which the object now owns */
void mt_put_text(cJSON *object, const char *key, const char *text);
void mt_put_number(cJSON *object, const char *key, double number);
void mt_put_flag(cJSON *object, const char *key, bool flag);
void mt_put_texts(cJSON *object, const char *key, mt_strings texts);
void mt_put_copy(cJSON *object, const char *key, const cJSON *value);
cJSON *mt_add_object(cJSON *array);

#define MT_EACH_JSON(item, parent) for (cJSON *item = (parent) ? (parent)->child : nullptr; item; item = item->next)
#endif
