/* mutation.html: the page in viewer/, with as much of the report as it shows. */
#include "base/files.h"
#include "report/formats.h"
#include "report/gate.h"

#include <string.h>

enum { LARGEST_PAGE = 1 << 20, TESTS_SHOWN = 5, LONGEST_REASON = 600 };

static const char slot[] = "/* report */";

static void refer(cJSON *to, const char *key, cJSON *value) {
    if (value)
        cJSON_AddItemReferenceToObject(to, key, value);
}

static void add_mutant(cJSON *mutants, const mt_view *view, const mt_row *row) {
    static const char *const shared[] = {"id", "mutatorName", "description", "replacement", "location", "status"};
    static const char *const own[] = {"why", "doubt", "new"};
    cJSON *mutant = mt_add_object(mutants);
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        refer(mutant, shared[i], mt_get(row->json, shared[i]));
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        refer(mutant, own[i], mt_get(row->own, own[i]));
    const char *reason = mt_get_text(row->json, "statusReason", nullptr);
    if (reason)
        mt_put_text(mutant, "reason", mt_copy(view->arena, reason, strnlen(reason, LONGEST_REASON)));
    mt_put_texts(mutant, "tests",
                 mt_tests_of(view, row, mt_is_detected(row->result) ? "killedBy" : "coveredBy", TESTS_SHOWN));
    mt_put_number(mutant, "reach", cJSON_GetArraySize(mt_get(row->json, "coveredBy")));
}

static void add_files(cJSON *page, const mt_view *view) {
    cJSON *files = mt_put(page, "files", cJSON_CreateArray());
    const cJSON *reported = mt_get(view->report->json, "files");
    const mt_row *row = view->report->rows.items, *end = row ? row + view->report->rows.count : nullptr;
    MT_EACH_JSON (each, reported) {
        cJSON *file = mt_add_object(files);
        mt_put_text(file, "path", each->string);
        refer(file, "source", mt_get(each, "source"));
        cJSON *mutants = mt_put(file, "mutants", cJSON_CreateArray());
        for (; row != end && row->file == each->string; row++)
            add_mutant(mutants, view, row);
    }
}

static cJSON *page_of(const mt_view *view) {
    const mt_report *report = view->report;
    cJSON *page = mt_json_own(view->arena, cJSON_CreateObject());
    mt_text outcome = {.arena = view->arena};
    mt_say_outcome(&outcome, report, view->vocabulary);
    mt_put_text(page, "project", mt_base_name(mt_get_text(report->json, "projectRoot", "")));
    mt_put_text(page, "outcome", mt_unstyled(view->arena, outcome.data));
    mt_put_flag(page, "passed", mt_report_passed(report));
    mt_put_text(page, "verify", mt_command_line(view, "verify", ""));
    mt_put_texts(page, "gaps", mt_get_texts(view->arena, report->own, "gaps"));
    refer(page, "date", mt_get(report->json, "date"));
    cJSON *results = mt_put(page, "results", cJSON_CreateObject());
    for (int each = 0; each < MT_RESULT_COUNT; each++) {
        cJSON *name = mt_put(results, mt_result_names[each].status, cJSON_CreateObject());
        mt_put_text(name, "word", mt_result_names[each].word[view->vocabulary]);
        mt_put_text(name, "symbol", mt_result_names[each].symbol);
    }
    add_files(page, view);
    return page;
}

bool mt_render_html(mt_bytes *out, mt_arena *arena, const mt_format_input *input, mt_error *err) {
    mt_view view = input->view;
    view.arena = arena;
    const char *path = mt_absolute(arena, input->home, "share/mutastic/viewer.html");
    mt_bytes viewer;
    if (!mt_read_file(&viewer, arena, path, LARGEST_PAGE, err))
        return false;
    const char *start = (const char *)viewer.data, *gap = strstr(start, slot);
    if (!gap)
        return mt_fail(err, MT_BAD_INPUT, "%s is damaged. Install mutastic again.", path);
    mt_text html = {.arena = arena};
    mt_append(&html, start, gap - start);
    /* Without a '<', no text can end the script element. */
    for (const char *json = mt_json_print(arena, page_of(&view)); *json;) {
        size_t size = strcspn(json, "<");
        mt_append(&html, json, size);
        if (json[size])
            mt_append(&html, "\\u003c", strlen("\\u003c"));
        json += size + (json[size] != 0);
    }
    mt_append(&html, gap + strlen(slot), strlen(gap + strlen(slot)));
    *out = (mt_bytes){(const uint8_t *)html.data, html.size};
    return true;
}
