/* mutation.sarif (2.1.0): a result for each miss, for code scanning. */
#include "report/formats.h"
#include "report/misses.h"

#include <ctype.h>
#include <string.h>

enum { MOST_RESULTS = 25000 }; /* GitHub refuses a run with more */

static const char *uri_of(mt_arena *arena, const char *path) {
    mt_text uri = {.arena = arena};
    for (; *path; path++)
        if ((!(*path & 0x80) && isalnum(*path)) || strchr("/-._~", *path))
            mt_append(&uri, path, 1);
        else
            mt_say(&uri, MT_PLAIN, "%%%02X", (uint8_t)*path);
    return uri.data ? uri.data : "";
}

/* In a message, {0} is a placeholder and [a](b) a link. */
static void put_message(cJSON *parent, mt_arena *arena, const char *key, const char *words) {
    mt_text text = {.arena = arena};
    bool has_link = strstr(words, "](");
    for (const char *at = words; *at; at++) {
        if (*at == '{' || *at == '}')
            mt_append(&text, at, 1);
        else if (has_link && strchr("[]\\", *at))
            mt_append(&text, "\\", 1);
        mt_append(&text, at, 1);
    }
    mt_put_text(mt_put(parent, key, cJSON_CreateObject()), "text", text.data ? text.data : "");
}

static void add_rule(cJSON *rules, mt_arena *arena, const char *name) {
    MT_EACH_JSON (rule, rules)
        if (strcmp(mt_get_text(rule, "id", ""), name) == 0)
            return;
    cJSON *rule = mt_add_object(rules);
    mt_put_text(rule, "id", name);
    put_message(rule, arena, "shortDescription", mt_format(arena, "No test notices a %s mutant", name));
    put_message(rule, arena, "help",
                "The tests pass with this change made to the code. Add a test that fails with it, and prove that with "
                "`mutastic verify`; or record why none should with `mutastic ignore`.");
}

static void add_location(cJSON *result, mt_arena *arena, const mt_row *row) {
    cJSON *place = mt_put(mt_add_object(mt_put(result, "locations", cJSON_CreateArray())), "physicalLocation",
                          cJSON_CreateObject());
    cJSON *file = mt_put(place, "artifactLocation", cJSON_CreateObject());
    mt_put_text(file, "uri", uri_of(arena, row->file));
    mt_put_text(file, "uriBaseId", "SRCROOT");
    cJSON *region = mt_put(place, "region", cJSON_CreateObject());
    const cJSON *location = mt_get(row->json, "location");
    mt_put_number(region, "startLine", row->line ? (double)row->line : 1);
    if (!mt_get(row->json, "replacement"))
        return;
    mt_put_copy(region, "startColumn", mt_get(mt_get(location, "start"), "column"));
    mt_put_copy(region, "endLine", mt_get(mt_get(location, "end"), "line"));
    mt_put_copy(region, "endColumn", mt_get(mt_get(location, "end"), "column"));
}

static void add_result(cJSON *results, const mt_view *view, const mt_row *row) {
    cJSON *result = mt_add_object(results);
    mt_put_text(result, "ruleId", mt_get_text(row->json, "mutatorName", ""));
    mt_put_text(result, "level", row->result == MT_NOT_COVERED ? "note" : "warning");
    put_message(result, view->arena, "message",
                mt_format(view->arena, "%s Prove the fix: %s", mt_row_in_words(view, row),
                          mt_command_line(view, "verify", row->id)));
    add_location(result, view->arena, row);
    mt_put_text(mt_put(result, "partialFingerprints", cJSON_CreateObject()), "mutantId/v1", row->id);
    if (mt_get(row->own, "new"))
        mt_put_text(result, "baselineState", mt_get_flag(row->own, "new", false) ? "new" : "unchanged");
}

bool mt_render_sarif(mt_bytes *out, mt_arena *arena, const mt_format_input *input, mt_error *) {
    mt_view view = input->view;
    view.arena = arena;
    cJSON *log = mt_json_own(arena, cJSON_CreateObject());
    mt_put_text(log, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    mt_put_text(log, "version", "2.1.0");
    cJSON *run = mt_add_object(mt_put(log, "runs", cJSON_CreateArray()));
    cJSON *driver = mt_put(mt_put(run, "tool", cJSON_CreateObject()), "driver", cJSON_CreateObject());
    mt_put_text(driver, "name", "mutastic");
    mt_put_text(driver, "version", MT_VERSION);
    mt_put_text(run, "columnKind", "utf16CodeUnits");
    const char *root = mt_get_text(view.report->json, "projectRoot", "");
    if (*root == '/')
        mt_put_text(mt_put(mt_put(run, "originalUriBaseIds", cJSON_CreateObject()), "SRCROOT", cJSON_CreateObject()),
                    "uri", mt_format(arena, "file://%s%s", uri_of(arena, root), root[1] ? "/" : ""));
    cJSON *rules = mt_put(driver, "rules", cJSON_CreateArray()), *results = mt_put(run, "results", cJSON_CreateArray());
    mt_row_list misses = mt_rank_misses(arena, view.report, true);
    for (size_t i = 0; i < misses.count && i < MOST_RESULTS; i++) {
        add_rule(rules, arena, mt_get_text(misses.items[i]->json, "mutatorName", ""));
        add_result(results, &view, misses.items[i]);
    }
    *out = mt_bytes_of(mt_json_print(arena, log));
    return true;
}
