/* The woven form of a project: hands each method the edits that lie in it. */
#include "mutants/weave/method.h"

#include <stdlib.h>

typedef struct {
    mt_weave *weave;
    mt_arena *arena;
    const mt_classes *classes;
    MT_LIST(mt_switch) switches;
    size_t next;
} weaver;

static int by_place(const void *left, const void *right) {
    const mt_switch *a = left, *b = right;
    if (a->edit->unit != b->edit->unit)
        return a->edit->unit < b->edit->unit ? -1 : 1;
    if (a->edit->method != b->edit->method)
        return a->edit->method < b->edit->method ? -1 : 1;
    if (a->edit->at != b->edit->at)
        return a->edit->at < b->edit->at ? -1 : 1;
    return (a->woven > b->woven) - (a->woven < b->woven);
}

static bool weave_class(void *context, mt_arena *arena, const mt_unit *unit, mt_bytes *bytes, mt_error *) {
    weaver *work = context;
    MT_PUSH(work->arena, work->weave->classes,
            (mt_woven_class){unit->name, unit->entry, unit->cls->access & MT_ACC_ENUM,
                             mt_has_unannounced_statics(work->classes, unit->cls)});
    mt_rewrite rewrite = mt_rewrite_begin(arena, unit->cls);
    MT_EACH (method, unit->cls->methods) {
        size_t first = work->next;
        while (work->next < work->switches.count && work->switches.items[work->next].edit->method == method)
            work->next++;
        if (method->code)
            mt_weave_method(work->weave, work->arena, work->classes, &rewrite, method,
                            (mt_switches){work->switches.items + first, work->next - first});
    }
    *bytes = mt_rewrite_end(&rewrite);
    return true;
}

bool mt_weave_project(mt_weave *out, mt_arena *arena, const mt_project *project, const char *directory, mt_error *err) {
    mt_arena *scratch = mt_arena_new();
    *out = (mt_weave){.mutants = MT_NEW(arena, mt_woven_mutant, project->mutants.count)};
    weaver work = {.weave = out,
                   .arena = arena,
                   .classes = mt_classes_of(project),
                   .switches.items = MT_NEW(scratch, mt_switch, 1)};
    for (size_t i = 0; i < project->mutants.count; i++) {
        const mt_mutant *mutant = &project->mutants.items[i];
        out->mutants[i] = (mt_woven_mutant){.reach = MT_NO_PROBE, .change = MT_NO_PROBE};
        if (mutant->to_judge)
            MT_EACH (edit, *mutant->edits)
                MT_PUSH(scratch, work.switches, (mt_switch){edit, mutant->edits, &out->mutants[i]});
    }
    qsort(work.switches.items, work.switches.count, sizeof(mt_switch), by_place);
    bool *wanted = memset(MT_NEW(scratch, bool, project->entries.count), true, project->entries.count);
    bool ok = mt_copy_entries(&out->paths, arena, work.classes, wanted, directory, weave_class, &work, err);
    mt_arena_free(scratch);
    return ok;
}
