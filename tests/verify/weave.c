/* weave OUT OPERATORS SAMPLE PATH...
 * Writes the woven form of the directories and jars under OUT/woven, and the changed classes of about SAMPLE plain
 * mutants of each operator under OUT/plain. OUT/mutants.tsv lists every mutant with its probes. */
#include "base/files.h"
#include "base/index.h"
#include "mutants/weave/method.h"

#include <stdio.h>
#include <stdlib.h>

static bool write_class_of(const mt_mutant *mutant, const mt_unit *unit, const char *out, mt_error *err) {
    mt_arena *arena = mt_arena_new();
    const char *path = mt_format(arena, "%s/plain/%s/%s.class", out, mutant->id, mt_to_utf8(arena, unit->cls->name));
    mt_bytes bytes = {0};
    bool ok = mt_write_plain_class((void *)mutant, arena, unit, &bytes, err) &&
              mt_make_directories(mt_absolute(arena, path, ".."), err) && mt_write_file(path, bytes, err);
    mt_arena_free(arena);
    return ok;
}

/* Evenly spread over each operator's mutants. */
static bool write_sample(mt_arena *arena, const mt_project *project, size_t sample, const char *out, mt_error *err) {
    typedef struct {
        size_t total, seen;
    } tally;
    mt_index *tallies = mt_index_new(arena);
    MT_EACH (mutant, project->mutants) {
        if (!mt_index_get(tallies, mutant->operator_name))
            mt_index_put(tallies, mutant->operator_name, MT_NEW(arena, tally, 1));
        ((tally *)mt_index_get(tallies, mutant->operator_name))->total++;
    }
    MT_EACH (mutant, project->mutants) {
        tally *of_operator = mt_index_get(tallies, mutant->operator_name);
        if (of_operator->seen++ * sample % of_operator->total < sample)
            MT_EACH (edit, *mutant->edits)
                if (!write_class_of(mutant, edit->unit, out, err))
                    return false;
    }
    return true;
}

static void list(FILE *file, const mt_project *project, const mt_weave *weave) {
    for (size_t i = 0; i < project->mutants.count; i++) {
        const mt_mutant *mutant = &project->mutants.items[i];
        const mt_woven_mutant *woven = &weave->mutants[i];
        fprintf(file, "%s\t%s\t%s\t%s\t%u\t%s\t%zu\t%d\t%d\t%d\t%d\t%.*s\n", mutant->id, mutant->operator_name,
                mutant->class_name, mutant->method, mutant->line, mutant->source_file, mutant->edits->count,
                mutant->logic, woven->switchable, (int)woven->reach, (int)woven->change,
                (int)strcspn(mutant->site.replacement, "\t\r\n"), mutant->site.replacement);
    }
}

static bool weave_all(mt_arena *arena, mt_project *project, const char *out, size_t sample, mt_error *err) {
    MT_EACH (mutant, project->mutants)
        mutant->to_judge = true;
    mt_weave weave;
    if (!mt_weave_project(&weave, arena, project, mt_format(arena, "%s/woven", out), err) ||
        !write_sample(arena, project, sample, out, err))
        return false;
    FILE *file = fopen(mt_format(arena, "%s/mutants.tsv", out), "w");
    if (!file)
        return mt_fail(err, MT_BAD_INPUT, "Cannot write to %s.", out);
    list(file, project, &weave);
    fclose(file);
    printf("%zu classes, %zu mutants, %u probes\n", weave.classes.count, project->mutants.count, weave.probe_count);
    return true;
}

int main(int count, char **arguments) {
    if (count < 5) {
        fputs("usage: weave OUT OPERATORS SAMPLE PATH... (all paths absolute)\n", stderr);
        return 2;
    }
    mt_arena *arena = mt_arena_new();
    mt_module module = {.name = "sample", .operators = arguments[2]};
    for (int i = 4; i < count; i++)
        MT_PUSH(arena, module.classes, arguments[i]);
    mt_job job = {.modules = {&module, 1, 1}};
    mt_project *project;
    mt_error err;
    bool ok = mt_project_load(&project, &job, false, &err) &&
              weave_all(arena, project, arguments[1], strtoul(arguments[3], nullptr, 10), &err);
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    mt_project_free(project);
    mt_arena_free(arena);
    return ok ? 0 : 2;
}
