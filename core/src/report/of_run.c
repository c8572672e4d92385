#include "report/of_run.h"

#include "base/index.h"
#include "mutants/edit.h"
#include "report/why.h"

#include <string.h>

typedef struct {
    mt_arena *arena;
    const mt_run *run;
    cJSON *json;
    mt_index *files;       /* their lists of mutants */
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

static const char *language_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return !dot ? "java" : strcmp(dot, ".kt") == 0 || strcmp(dot, ".kts") == 0 ? "kotlin" : dot + 1;
}

static cJSON *mutants_of_file(builder *build, const mt_mutant *mutant) {
    const mt_source *source = mt_source_of(build->run->sources, mutant);
    cJSON *mutants = mt_index_get(build->files, source->name);
    if (mutants)
        return mutants;
    cJSON *file = cJSON_AddObjectToObject(mt_get(build->json, "files"), source->name);
    mt_put_text(file, "language", language_of(source->name));
    mt_put(file, "source", cJSON_CreateStringReference(mt_text_of(build->run->sources, source)));
    mt_index_put(build->files, source->name, mutants = mt_put(file, "mutants", cJSON_CreateArray()));
    return mutants;
}

static void put_position(cJSON *location, const char *key, mt_position position) {
    cJSON *json = mt_put(location, key, cJSON_CreateObject());
    mt_put_number(json, "line", position.line);
    mt_put_number(json, "column", position.column);
}

void mt_put_span(cJSON *location, const mt_placement *placement) {
    put_position(location, "start", placement->start);
    put_position(location, "end", placement->end);
}

static void put_words(cJSON *own, mt_arena *arena, const mt_mutant *mutant, const mt_placement *placement,
                      const mt_verdict *verdict) {
    mt_put_text(own, "doubt", placement->doubt);
    if (placement->is_outdated)
        mt_put_flag(own, "outdated", true);
    if (mutant->skip || !mt_is_miss(verdict->result))
        return;
    mt_put_text(own, "change", mt_change_in_short(arena, placement));
    mt_put_text(own, "why", mt_why_missed(arena, mutant, placement, verdict));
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
    if (mutant->edits)
        mt_put_number(own, "instruction", mutant->edits->items[0].at);
    mt_put_text(own, "pitMutator", mutant->pit_mutator);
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
    const mt_placement *placement = &build->run->placements[index];
    cJSON *json = mt_add_object(mutants_of_file(build, mutant));
    mt_put_text(json, "id", mutant->id);
    mt_put_text(json, "mutatorName", mutant->operator_name);
    mt_put_text(json, "description", placement->description);
    mt_put_span(mt_put(json, "location", cJSON_CreateObject()), placement);
    mt_put_text(json, "replacement", placement->replacement);
    mt_put_text(json, "status", mt_result_names[mt_result_in(build->run, index)].status);
    mt_put_text(json, "statusReason", mt_reason_in(build->run, index));
    put_tests(build, json, "coveredBy", verdict->covered_by.items, verdict->covered_by.count);
    put_tests(build, json, "killedBy", &verdict->caught_by,
              mt_is_detected(verdict->result) && verdict->caught_by != MT_NO_TEST);
    cJSON *own = mt_put(json, "mutastic", own_part(build->run->job, mutant, verdict));
    put_words(own, build->arena, mutant, placement, verdict);
    return own;
}

bool mt_report_of_run(mt_report *out, mt_arena *arena, const mt_run *run, const uint32_t *order, mt_error *err) {
    builder build = {arena, run, mt_report_skeleton(arena, run->job->root), mt_index_new(arena), nullptr};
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
