#include "base/json.h"

#include "base/text.h"

#include <stdlib.h>

static void delete_tree(void *root) {
    cJSON_Delete(root);
}

cJSON *mt_json_own(mt_arena *arena, cJSON *root) {
    mt_arena_defer(arena, delete_tree, root);
    return root;
}

bool mt_json_parse(cJSON **out, mt_arena *arena, mt_bytes bytes, const char *name, const char *cure, mt_error *err) {
    const char *start = (const char *)bytes.data, *end = start + bytes.size, *stop = start;
    *out = mt_json_own(arena, cJSON_ParseWithLengthOpts(start, bytes.size, &stop, false));
    while (*out && stop < end && (*stop == ' ' || *stop == '\t' || *stop == '\r' || *stop == '\n'))
        stop++;
    if (*out && stop == end)
        return true;
    size_t line = 1, column = 1;
    for (const char *at = start; at < stop; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
    return mt_fail(err, MT_BAD_INPUT, "%s:%zu:%zu: this is not valid JSON%s. %s", name, line, column,
                   bytes.size ? "" : ": the file is empty", cure);
}

const char *mt_json_print(mt_arena *arena, const cJSON *json) {
    char *printed = cJSON_PrintUnformatted(json);
    if (!printed)
        abort();
    mt_arena_defer(arena, cJSON_free, printed);
    return mt_valid_utf8(arena, printed);
}

cJSON *mt_get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : nullptr;
}

const char *mt_get_text(const cJSON *object, const char *key, const char *fallback) {
    const char *text = cJSON_GetStringValue(mt_get(object, key));
    return text ? text : fallback;
}

double mt_get_number(const cJSON *object, const char *key, double fallback) {
    const cJSON *value = mt_get(object, key);
    return cJSON_IsNumber(value) ? cJSON_GetNumberValue(value) : fallback;
}

size_t mt_get_count(const cJSON *object, const char *key) {
    double number = mt_get_number(object, key, 0);
    return number >= 0 && number <= UINT32_MAX ? (size_t)number : 0;
}

bool mt_get_flag(const cJSON *object, const char *key, bool fallback) {
    const cJSON *value = mt_get(object, key);
    return cJSON_IsBool(value) ? cJSON_IsTrue(value) : fallback;
}

mt_strings mt_get_texts(mt_arena *arena, const cJSON *object, const char *key) {
    mt_strings texts = {0};
    const cJSON *array = mt_get(object, key);
    MT_EACH_JSON (item, array)
        if (cJSON_IsString(item))
            MT_PUSH(arena, texts, item->valuestring);
    return texts;
}

cJSON *mt_put(cJSON *object, const char *key, cJSON *value) {
    if (!value)
        cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    else if (mt_get(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
    return value;
}

void mt_put_text(cJSON *object, const char *key, const char *text) {
    mt_put(object, key, text ? cJSON_CreateString(text) : nullptr);
}

void mt_put_number(cJSON *object, const char *key, double number) {
    mt_put(object, key, cJSON_CreateNumber(number));
}

void mt_put_flag(cJSON *object, const char *key, bool flag) {
    mt_put(object, key, cJSON_CreateBool(flag));
}

void mt_put_texts(cJSON *object, const char *key, mt_strings texts) {
    cJSON *array = mt_put(object, key, cJSON_CreateArray());
    MT_EACH (text, texts)
        cJSON_AddItemToArray(array, cJSON_CreateString(*text));
}

void mt_put_copy(cJSON *object, const char *key, const cJSON *value) {
    mt_put(object, key, cJSON_Duplicate(value, true));
}

cJSON *mt_add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
