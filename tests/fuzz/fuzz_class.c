/* The input is a class file. One that is accepted is digested, and has its mutants found, woven, and some written
 * plain. It goes by way of a jar, so that its name never becomes a path. */
#include "base/files.h"
#include "mutants/weave/method.h"
#include "reuse/inventory.h"

#include <assert.h>
#include <stdlib.h>
#include <uv.h>

enum { PLAIN_MUTANTS = 4 };

static char scratch[4096];

static void remove_scratch(void) {
    mt_remove_tree(scratch);
}

int LLVMFuzzerInitialize(int *, char ***) {
    uv_os_tmpdir(scratch, &(size_t){sizeof scratch / 2});
    if (!mkdtemp(strcat(scratch, "/mutastic-fuzz-XXXXXX")))
        abort();
    return atexit(remove_scratch);
}

static bool write_jar(const char *path, mt_archive_file file, mt_error *err) {
    mt_archive_copy copy = {0};
    const mt_archive source = {.path = path, .is_jar = true};
    bool ok = mt_copy_begin(&copy, &source, path, err) && mt_copy_file(&copy, &file, file.bytes, err);
    return mt_copy_end(&copy, ok, err);
}

static void mutate(mt_arena *arena, const char *jar) {
    mt_module module = {.name = "shop", .operators = "all", .classes = {&jar, 1, 1}};
    mt_job job = {.modules = {&module, 1, 1}};
    mt_project *project;
    mt_error err;
    if (!mt_project_load(&project, &job, false, &err))
        return;
    mt_inventory *inventory = mt_take_inventory(arena, project);
    mt_mark_viewers(inventory, memset(MT_NEW(arena, bool, inventory->classes.count), true, inventory->classes.count));
    MT_EACH (mutant, project->mutants)
        mutant->to_judge = true;
    mt_weave weave;
    bool is_woven = mt_weave_project(&weave, arena, project, mt_format(arena, "%s/woven", scratch), &err);
    assert(is_woven && weave.methods.count == inventory->methods.count);
    for (size_t i = 0; i < project->mutants.count; i += project->mutants.count / PLAIN_MUTANTS + 1) {
        mt_mutant *mutant = &project->mutants.items[i];
        mt_write_plain_class(mutant, arena, mutant->edits->items[0].unit, &(mt_bytes){0}, &err);
    }
    mt_project_free(project);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    mt_arena *arena = mt_arena_new();
    const char *jar = mt_format(arena, "%s/shop.jar", scratch);
    const mt_class *cls;
    mt_error err;
    if (mt_class_read(&cls, arena, (mt_bytes){data, size}, "Input.class", &err) &&
        write_jar(jar, (mt_archive_file){mt_format(arena, "%s.class", mt_to_utf8(arena, cls->name)), {data, size}, 0},
                  &err))
        mutate(arena, jar);
    mt_arena_free(arena);
    return 0;
}
