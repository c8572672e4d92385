#include "commands/shard.h"

#include "classfile/hash.h"
#include "mutants/classes.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_SHARDS = 10000 };

bool mt_shard_read(cJSON **out, mt_arena *arena, mt_choices choices, mt_error *err) {
    const mt_choice *choice = mt_choice_of(choices, "shard");
    *out = nullptr;
    if (!choice)
        return true;
    char *end;
    long index = strtol(choice->value, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || index < 1 || index > count || count > MOST_SHARDS)
        return mt_fail(err, MT_BAD_INPUT,
                       "%s cannot be '%.200s'. Give N/M, such as 2/4, with N from 1 to M and M up to %d.",
                       choice->place, choice->value, MOST_SHARDS);
    if (count > 1) {
        *out = mt_json_own(arena, cJSON_CreateObject());
        mt_put_number(*out, "index", (double)index);
        mt_put_number(*out, "count", (double)count);
    }
    return true;
}

static void mix(uint64_t *digest, const char *text) {
    *digest = mt_hash_text(*digest, text);
}

static void mix_all(uint64_t *digest, mt_strings texts) {
    MT_EACH (text, texts)
        mix(digest, *text);
    mix(digest, "");
}

/* Without paths, which differ from one machine to the next. */
static uint64_t digest_of_settings(const mt_job *job, mt_arena *arena) {
    const mt_options *options = &job->options;
    uint64_t digest = 0;
    mix(&digest, mt_format(arena, "%s %a %a %d %d %d", MT_VERSION, options->timeout_factor, options->timeout_grace,
                           options->isolate, options->audit_arid, options->own_tests_only));
    mix_all(&digest, options->include);
    mix_all(&digest, options->exclude);
    mix_all(&digest, options->include_tests);
    mix_all(&digest, options->exclude_tests);
    MT_EACH (module, job->modules)
        mix(&digest, module->operators);
    MT_EACH (suite, job->suites) {
        mix(&digest, suite->name);
        mix_all(&digest, suite->include_methods);
        mix_all(&digest, suite->exclude_methods);
        mix_all(&digest, suite->include_tags);
        mix_all(&digest, suite->exclude_tags);
    }
    return digest;
}

/* A sum, since jars of the same classes need not hold them in the same order. */
static uint64_t digest_of_classes(const mt_project *project) {
    uint64_t sum = 0;
    MT_EACH (unit, mt_classes_of(project)->units)
        sum += XXH3_64bits(unit->cls->bytes.data, unit->cls->bytes.size);
    return sum;
}

void mt_shard_apply(mt_selection *selection, mt_arena *arena) {
    mt_project *project = selection->project;
    size_t index = mt_get_count(selection->shard, "index"), count = mt_get_count(selection->shard, "count"), kept = 0;
    uint64_t code = digest_of_classes(project);
    selection->order = MT_NEW(arena, uint32_t, project->mutants.count);
    for (size_t i = 0; i < project->mutants.count; i++) {
        const mt_mutant *mutant = &project->mutants.items[i];
        mix(&code, mutant->id);
        mix(&code, mutant->skip ? mutant->skip_rule : "");
        if (strtoull(mutant->id + 1, nullptr, 16) % count + 1 == index) {
            selection->order[kept] = i;
            project->mutants.items[kept++] = *mutant;
        }
    }
    project->mutants.count = kept;
    mt_put_text(selection->shard, "code", mt_format(arena, "%016" PRIx64, code));
    mt_put_text(selection->shard, "settings",
                mt_format(arena, "%016" PRIx64, digest_of_settings(&selection->job, arena)));
}
