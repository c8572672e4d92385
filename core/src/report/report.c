#include "report/report.h"

#include "base/files.h"
#include "base/index.h"
#include "config/choices.h"
#include "score/record.h"

#include <string.h>
#include <time.h>

enum { LARGEST_REPORT = 1 << 30 };

static const char cure[] = "Give the mutation.json that `mutastic run` wrote.";

cJSON *mt_report_skeleton(mt_arena *arena, const char *root) {
    cJSON *json = mt_json_own(arena, cJSON_CreateObject());
    mt_put_text(json, "schemaVersion", "2");
    mt_put_text(json, "projectRoot", root);
    cJSON *framework = mt_put(json, "framework", cJSON_CreateObject());
    mt_put_text(framework, "name", "mutastic");
    mt_put_text(framework, "version", MT_VERSION);
    mt_put_number(mt_put(json, "mutastic", cJSON_CreateObject()), "version", MT_REPORT_VERSION);
    mt_put(json, "files", cJSON_CreateObject());
    mt_put(json, "testFiles", cJSON_CreateObject());
    return json;
}

static cJSON *own_part(cJSON *json) {
    cJSON *own = mt_get(json, "mutastic");
    return cJSON_IsObject(own) ? own : mt_put(json, "mutastic", cJSON_CreateObject());
}

static bool check_version(const cJSON *json, const char *name, mt_error *err) {
    double version = mt_get_number(mt_get(json, "mutastic"), "version", MT_REPORT_VERSION);
    return version <= MT_REPORT_VERSION ||
           mt_fail(err, MT_UNSUPPORTED, "%s is a report of version %g, and this mutastic reads version %d. Upgrade it.",
                   name, version, MT_REPORT_VERSION);
}

bool mt_report_index(mt_report *out, mt_arena *arena, cJSON *json, const char *name, mt_error *err) {
    const cJSON *files = mt_get(json, "files");
    *out = (mt_report){.json = json};
    if (!cJSON_IsObject(files))
        return mt_fail(err, MT_BAD_INPUT, "%s is not a mutation report: it has no 'files'. %s", name, cure);
    out->own = own_part(json);
    MT_EACH_JSON (file, files) {
        const cJSON *mutants = mt_get(file, "mutants");
        if (!cJSON_IsArray(mutants))
            return mt_fail(err, MT_BAD_INPUT, "%s has no list of mutants for %.200s. %s", name, file->string, cure);
        MT_EACH_JSON (mutant, mutants) {
            mt_row row = {.json = mutant,
                          .id = mt_get_text(mutant, "id", nullptr),
                          .file = file->string,
                          .line = mt_get_count(mt_get(mt_get(mutant, "location"), "start"), "line")};
            if (!row.id || !mt_result_of_status(&row.result, mt_get_text(mutant, "status", "")))
                return mt_fail(err, MT_BAD_INPUT, "%s has a mutant of %.200s without an id or a known status. %s", name,
                               file->string, cure);
            row.own = own_part(mutant);
            mt_tally_add(&out->tally, row.result, mt_row_is_logic(&row));
            MT_PUSH(arena, out->rows, row);
        }
    }
    return true;
}

bool mt_report_read_tree(cJSON **out, mt_arena *arena, const char *path, mt_error *err) {
    mt_arena *for_bytes = mt_arena_new();
    mt_bytes bytes;
    bool ok = mt_read_file(&bytes, for_bytes, path, LARGEST_REPORT, err) &&
              mt_json_parse(out, arena, bytes, path, cure, err) &&
              (cJSON_IsObject(*out) || mt_fail(err, MT_BAD_INPUT, "%s is not a mutation report. %s", path, cure)) &&
              check_version(*out, path, err);
    mt_arena_free(for_bytes);
    return ok;
}

bool mt_report_check_record(const cJSON *json, const char *path, mt_error *err) {
    return mt_record_is_usable(json) || cJSON_IsFalse(mt_get(json, "complete")) ||
           mt_fail(err, MT_BAD_INPUT, "%s holds no record of a run. %s", path, cure);
}

bool mt_report_read(mt_report *out, mt_arena *arena, const char *path, mt_error *err) {
    cJSON *json;
    if (!mt_report_read_tree(&json, arena, path, err) || !mt_report_index(out, arena, json, path, err))
        return false;
    out->path = path;
    return true;
}

const char *mt_row_member(mt_arena *arena, const mt_row *row) {
    const char *method = mt_get_text(row->own, "method", "");
    const char *kotlin_lambda = strstr(method, "$lambda");
    size_t length = kotlin_lambda ? (size_t)(kotlin_lambda - method) : strlen(method);
    if (strncmp(method, "lambda$", 7) == 0 && strchr(method + 7, '$')) {
        method += 7;
        length = strrchr(method, '$') - method;
    }
    return mt_format(arena, "%s#%.*s", mt_get_text(row->own, "class", row->file), (int)length, method);
}

const char *mt_row_place(mt_arena *arena, const mt_row *row) {
    return mt_format(arena, "%s:%zu", mt_base_name(row->file), row->line);
}

bool mt_row_is_logic(const mt_row *row) {
    return mt_get_flag(row->own, "logic", true);
}

void mt_report_add_gap(cJSON *own, const char *gap) {
    cJSON *gaps = mt_get(own, "gaps");
    MT_EACH_JSON (each, gaps)
        if (cJSON_IsString(each) && strcmp(each->valuestring, gap) == 0)
            return;
    cJSON_AddItemToArray(gaps ? gaps : mt_put(own, "gaps", cJSON_CreateArray()), cJSON_CreateString(gap));
}

static const char *run_url(mt_arena *arena) {
    const char *server = mt_getenv("GITHUB_SERVER_URL"), *repository = mt_getenv("GITHUB_REPOSITORY"),
               *run = mt_getenv("GITHUB_RUN_ID");
    return server && repository && run ? mt_format(arena, "%s/%s/actions/runs/%s", server, repository, run) : "";
}

static cJSON *logic_by_function(const mt_report *report, mt_arena *arena) {
    cJSON *counts = cJSON_CreateObject();
    mt_index *by_member = mt_index_new(arena);
    MT_EACH (row, report->rows) {
        if (!mt_is_miss(row->result) || !mt_row_is_logic(row))
            continue;
        const char *member = mt_row_member(arena, row);
        cJSON *count = mt_index_get(by_member, member);
        if (count)
            cJSON_SetNumberHelper(count, count->valuedouble + 1);
        else
            mt_index_put(by_member, member, cJSON_AddNumberToObject(counts, member, 1));
    }
    return counts;
}

void mt_report_record(mt_report *report, mt_arena *arena) {
    const mt_tally *tally = &report->tally;
    cJSON *json = report->json;
    char date[32];
    struct tm utc;
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(nullptr)}, &utc));
    if (tally->of[MT_NO_VERDICT] || tally->of[MT_PENDING])
        mt_report_add_gap(report->own, "some mutants have no verdict");
    bool has_score = mt_scored(tally) > 0;
    mt_put_text(json, "tool", "mutastic " MT_VERSION);
    mt_put_text(json, "run", run_url(arena));
    mt_put_text(json, "date", date);
    mt_put_flag(json, "complete", has_score && !mt_get(report->own, "gaps") && !mt_get(report->own, "shard"));
    cJSON *counts = mt_put(json, "counts", cJSON_CreateObject());
    for (int result = MT_CAUGHT; result < MT_RESULT_COUNT; result++)
        mt_put_number(counts, mt_result_names[result].status, (double)tally->of[result]);
    mt_put(json, "score", has_score ? cJSON_CreateNumber(mt_score_tenths(tally) / 10.0) : cJSON_CreateNull());
    mt_put(json, "logic_score", has_score ? cJSON_CreateNumber(mt_logic_tenths(tally) / 10.0) : cJSON_CreateNull());
    mt_put(json, "logic_by_function", logic_by_function(report, arena));
}
