#include "github/marker.h"

#include "base/text.h"
#include "score/record.h"

#include <stdlib.h>
#include <string.h>

static const char opening[] = "<!-- mutastic-score ", closing[] = "-->", cut_key[] = "logic_by_function_cut";

const cJSON *mt_marker_read(mt_arena *arena, const char *body) {
    for (const char *line = body; *line; line += strspn(line, "\r\n")) {
        const char *copy = mt_copy(arena, line, strcspn(line, "\r\n"));
        const char *start = strstr(copy, opening), *end = start ? strstr(start, closing) : nullptr;
        cJSON *marker;
        line += strlen(copy);
        if (!end)
            continue;
        start += strlen(opening);
        if (mt_json_parse(&marker, arena, (mt_bytes){(const uint8_t *)start, end - start}, "", "", &(mt_error){0}) &&
            mt_record_is_usable(mt_get(marker, "before")) && mt_record_is_usable(mt_get(marker, "latest")))
            return marker;
    }
    return nullptr;
}

size_t mt_most_unlisted(const cJSON *record) {
    return mt_get_count(record, cut_key);
}

static int highest_first(const void *left, const void *right) {
    const cJSON *a = *(const cJSON *const *)left, *b = *(const cJSON *const *)right;
    return a->valueint != b->valueint ? (a->valueint < b->valueint ? 1 : -1) : strcmp(a->string, b->string);
}

static cJSON *shortened(mt_arena *arena, const cJSON *record, size_t bytes) {
    cJSON *copy = mt_record_copy(record), *kept = mt_put(copy, "logic_by_function", cJSON_CreateObject());
    const cJSON *counts = mt_get(record, "logic_by_function");
    MT_LIST(const cJSON *) methods = {0};
    MT_EACH_JSON (method, counts)
        if (method->string && method->valueint > 0)
            MT_PUSH(arena, methods, method);
    if (methods.count)
        qsort(methods.items, methods.count, sizeof *methods.items, highest_first);
    size_t used = 0, most_unlisted = mt_most_unlisted(record);
    MT_EACH (method, methods) {
        used += strlen((*method)->string) + sizeof "\"\":99,";
        if (used <= bytes)
            cJSON_AddNumberToObject(kept, (*method)->string, (*method)->valueint);
        else if ((size_t)(*method)->valueint > most_unlisted)
            most_unlisted = (*method)->valueint;
    }
    if (most_unlisted)
        mt_put_number(copy, cut_key, (double)most_unlisted);
    return copy;
}

const char *mt_marker_line(mt_arena *arena, const cJSON *marker, size_t list_bytes) {
    cJSON *written = mt_json_own(arena, cJSON_CreateObject());
    mt_put_copy(written, "version", mt_get(marker, "version"));
    mt_put(written, "before", shortened(arena, mt_get(marker, "before"), list_bytes));
    mt_put(written, "latest", shortened(arena, mt_get(marker, "latest"), list_bytes));
    mt_put_copy(written, "marks", mt_get(marker, "marks"));
    mt_text json = {.arena = arena};
    for (const char *at = mt_json_print(arena, written); *at; at++) {
        if (strchr("<>@", *at)) /* these stand only in strings */
            mt_say(&json, MT_PLAIN, "\\u%04x", *at);
        else
            mt_append(&json, at, 1);
    }
    return mt_format(arena, "%s%s %s", opening, json.data, closing);
}
