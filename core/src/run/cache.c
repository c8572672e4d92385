#include "run/cache.h"

#include "base/containers.h"
#include "classfile/hash.h"
#include "classfile/names.h"
#include "reuse/carry_over.h"
#include "run/selection.h"

#include <inttypes.h>

mt_cache mt_cache_open(mt_arena *arena, const mt_job *job, const mt_project *project) {
    mt_cache cache = {0};
    mt_error err;
    if (job->options.no_cache || job->options.isolate)
        return cache;
    if (mt_survey_files(&cache.files, arena, job, project, &err))
        cache.inventory = mt_take_inventory(arena, project);
    else
        cache.refusal = mt_strdup(arena, err.message);
    return cache;
}

static bool survey(mt_ledger *ledger, const mt_cache *cache, mt_launch launch, mt_error *err) {
    launch.workers = 1;
    mt_command_line line = mt_launch_command(ledger->arena, &launch, &(mt_form){0}, 1, "");
    uint8_t *settings = mt_worker_settings(&launch);
    mt_start start = {launch.suite, launch.java, line.arguments, line.environment, {settings, arrlenu(settings)}};
    bool is_surveyed = mt_survey_start(&ledger->surroundings, ledger->arena, launch.job, launch.project, &start, err);
    arrfree(settings);
    MT_EACH (file, cache->files)
        MT_PUSH(ledger->arena, ledger->surroundings, *file);
    return is_surveyed;
}

static const char *path_of(mt_arena *arena, const mt_launch *launch) {
    const char *module = launch->job->modules.items[launch->suite->module].name;
    uint64_t twins = 0;
    for (const mt_suite *other = launch->job->suites.items; other < launch->suite; other++)
        twins += other->module == launch->suite->module && mt_same(other->name, launch->suite->name);
    return mt_format(arena, "%s/cache/%016" PRIx64, launch->job->options.out,
                     mt_hash_text(mt_hash_text(twins, module), launch->suite->name));
}

static const char *load(mt_recall *recall, const mt_cache *cache, const mt_launch *launch) {
    mt_ledger *ledger = recall->ledger;
    mt_error err;
    if (!survey(ledger, cache, *launch, &err))
        return mt_strdup(ledger->arena, err.message);
    ledger->inventory = cache->inventory;
    ledger->roles = MT_NEW(ledger->arena, uint8_t, ledger->inventory->methods.count);
    bool *has_entry = MT_NEW(ledger->arena, bool, launch->project->entries.count);
    for (size_t entry = 0; entry < launch->project->entries.count; entry++)
        has_entry[entry] = mt_suite_has(launch->suite, launch->project->entries.items[entry].path);
    ledger->is_in_view = MT_NEW(ledger->arena, bool, ledger->inventory->classes.count);
    for (size_t cls = 0; cls < ledger->inventory->classes.count; cls++)
        ledger->is_in_view[cls] = has_entry[ledger->inventory->classes.items[cls].entry];
    MT_EACH (mutant, recall->mutants) {
        mt_question *question = &recall->questions[*mutant];
        question->methods =
            mt_methods_holding(ledger->inventory, ledger->arena, &launch->project->mutants.items[*mutant]);
        question->entry->method = question->methods.items[0];
    }
    recall->path = path_of(ledger->arena, launch);
    mt_arena *scratch = mt_arena_new();
    mt_stored_ledger stored;
    const char *cause = mt_ledger_read(&stored, scratch, recall->path) ? mt_carry_over(ledger, &stored) : nullptr;
    mt_arena_free(scratch);
    return cause;
}

mt_recall *mt_cache_recall(const mt_cache *cache, mt_arena *arena, const mt_launch *launch, mt_indexes mutants,
                           const char **cause) {
    mt_recall *recall = MT_NEW(arena, mt_recall, 1);
    recall->class_names = mt_select_classes(arena, launch);
    recall->ledger = mt_ledger_new(arena, recall->class_names);
    recall->mutants = mutants;
    recall->questions = MT_NEW(arena, mt_question, launch->project->mutants.count);
    recall->is_in_session = MT_NEW(arena, bool, recall->ledger->groups.count);
    MT_EACH (mutant, mutants)
        recall->questions[*mutant].entry = mt_entry_of(recall->ledger, launch->project->mutants.items[*mutant].id);
    const char *found = cache->inventory ? load(recall, cache, launch) : cache->refusal;
    *cause = found ? found : *cause;
    return recall;
}
