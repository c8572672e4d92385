#include "report/of_run.h"

#include "base/index.h"

#include <string.h>

typedef struct {
    cJSON *mutants;
    mt_indexes line_widths; /* in UTF-16 units, as the report's viewers count columns */
} file_entry;

typedef struct {
    mt_arena *arena;
    const mt_run *run;
    cJSON *json;
    mt_index *files;       /* of file_entry */
    const char **test_ids; /* by the test's index */
} builder;

mt_result mt_result_in(const mt_run *run, size_t mutant) {
    return run->project->mutants.items[mutant].skip ? MT_SKIPPED : run->judgement->verdicts[mutant].result;
}

const char *mt_reason_in(const mt_run *run, size_t mutant) {
    const mt_mutant *found = &run->project->mutants.items[mutant];
    return found->skip ? found->skip_reason : run->judgement->verdicts[mutant].reason;
}

static void add_tests(builder *build) {
    const mt_judgement *judgement = build->run->judgement;
    const mt_job *job = build->run->job;
    mt_index *by_class = mt_index_new(build->arena);
    build->test_ids = MT_NEW(build->arena, const char *, judgement->tests.count);
    for (size_t i = 0; i < judgement->tests.count; i++) {
        const mt_test *test = &judgement->tests.items[i];
        const mt_suite *suite = &job->suites.items[test->suite];
        cJSON *tests = mt_index_get(by_class, test->class_name);
        if (!tests) {
            tests = cJSON_AddArrayToObject(cJSON_AddObjectToObject(mt_get(build->json, "testFiles"), test->class_name),
                                           "tests");
            mt_index_put(by_class, test->class_name, tests);
        }
        cJSON *json = mt_add_object(tests);
        mt_put_text(json, "id", build->test_ids[i] = mt_format(build->arena, "%zu", i));
        mt_put_text(json, "name", test->name);
        cJSON *own = mt_put(json, "mutastic", cJSON_CreateObject());
        mt_put_text(own, "module", job->modules.items[suite->module].name);
        mt_put_text(own, "suite", suite->name);
        if (test->flaky)
            mt_put_flag(own, "flaky", true);
    }
}

static mt_indexes line_widths(mt_arena *arena, const char *text) {
    mt_indexes widths = {0};
    uint32_t width = 0;
    for (const unsigned char *at = (const unsigned char *)text;; at++) {
        if (*at && *at != '\n' && *at != '\r') {
            width += ((*at & 0xC0) != 0x80) + (*at >= 0xF0);
        } else if (*at != '\r' || at[1] != '\n') {
            MT_PUSH(arena, widths, width);
            width = 0;
        }
        if (!*at)
            return widths;
    }
}

static const char *language_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return !dot ? "java" : strcmp(dot, ".kt") == 0 || strcmp(dot, ".kts") == 0 ? "kotlin" : dot + 1;
}

static file_entry *file_of(builder *build, const mt_mutant *mutant) {
    const mt_source *source = mt_source_of(build->run->sources, mutant);
    file_entry *entry = mt_index_get(build->files, source->name);
    if (entry)
        return entry;
    const char *text = mt_valid_utf8(build->arena, mt_source_text(build->arena, source->path));
    cJSON *file = cJSON_AddObjectToObject(mt_get(build->json, "files"), source->name);
    mt_put_text(file, "language", language_of(source->name));
    mt_put(file, "source", cJSON_CreateStringReference(text));
    entry = MT_NEW(build->arena, file_entry, 1);
    *entry = (file_entry){mt_put(file, "mutants", cJSON_CreateArray()), line_widths(build->arena, text)};
    mt_index_put(build->files, source->name, entry);
    return entry;
}

static void put_position(cJSON *location, const char *key, size_t line, size_t column) {
    cJSON *position = mt_put(location, key, cJSON_CreateObject());
    mt_put_number(position, "line", (double)line);
    mt_put_number(position, "column", (double)column);
}

static void put_location(cJSON *json, const mt_mutant *mutant, const file_entry *file) {
    size_t line = mutant->line ? mutant->line : 1;
    size_t width = line <= file->line_widths.count ? file->line_widths.items[line - 1] : 0;
    cJSON *location = mt_put(json, "location", cJSON_CreateObject());
    put_position(location, "start", line, 1);
    put_position(location, "end", line, (width ? width : 1) + 1);
}

static void put_tests(builder *build, cJSON *json, const char *key, const uint32_t *tests, size_t count) {
    cJSON *ids = mt_put(json, key, cJSON_CreateArray());
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(ids, cJSON_CreateStringReference(build->test_ids[tests[i]]));
}

static cJSON *own_part(const mt_job *job, const mt_mutant *mutant, const mt_verdict *verdict) {
    cJSON *own = cJSON_CreateObject();
    mt_put_text(own, "module", job->modules.items[mutant->module].name);
    mt_put_text(own, "class", mutant->class_name);
    mt_put_text(own, "method", mutant->method);
    mt_put_text(own, "descriptor", mutant->descriptor);
    mt_put_flag(own, "logic", mutant->logic);
    if (mutant->demanded)
        mt_put_flag(own, "demanded", true);
    if (mutant->skip)
        mt_put_text(own, "skipRule", mutant->skip_rule);
    if (mutant->skip && mutant->to_judge)
        mt_put_text(own, "audit", mt_result_names[verdict->result].status);
    if (verdict->result == MT_MISSED)
        mt_put_flag(own, "neverDiffered", verdict->never_differed);
    mt_put_text(own, "freshJvm", verdict->fresh_jvm);
    return own;
}

static cJSON *add_mutant(builder *build, size_t index) {
    const mt_mutant *mutant = &build->run->project->mutants.items[index];
    const mt_verdict *verdict = &build->run->judgement->verdicts[index];
    file_entry *file = file_of(build, mutant);
    cJSON *json = mt_add_object(file->mutants);
    mt_put_text(json, "id", mutant->id);
    mt_put_text(json, "mutatorName", mutant->operator_name);
    mt_put_text(json, "description", mutant->description);
    put_location(json, mutant, file);
    mt_put_text(json, "status", mt_result_names[mt_result_in(build->run, index)].status);
    mt_put_text(json, "statusReason", mt_reason_in(build->run, index));
    put_tests(build, json, "coveredBy", verdict->covered_by.items, verdict->covered_by.count);
    put_tests(build, json, "killedBy", &verdict->caught_by,
              mt_is_detected(verdict->result) && verdict->caught_by != MT_NO_TEST);
    return mt_put(json, "mutastic", own_part(build->run->job, mutant, verdict));
}

bool mt_report_of_run(mt_report *out, mt_arena *arena, const mt_run *run, const uint32_t *order, mt_error *err) {
    builder build = {arena, run, mt_report_skeleton(arena, run->job->root), mt_index_new(arena), NULL};
    add_tests(&build);
    for (size_t i = 0; i < run->project->mutants.count; i++) {
        cJSON *own = add_mutant(&build, i);
        if (order)
            mt_put_number(own, "order", order[i]);
    }
    mt_strings modules = {0};
    MT_EACH (module, run->job->modules)
        MT_PUSH(arena, modules, module->name);
    cJSON *own = mt_get(build.json, "mutastic");
    mt_put_texts(own, "modules", modules);
    mt_put_number(own, "testCases", (double)run->judgement->test_cases);
    return mt_report_index(out, arena, build.json, "The run's report", err);
}
