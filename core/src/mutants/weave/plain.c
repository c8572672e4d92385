/* The plain form: one mutant's edits, as if made by hand. */
#include "mutants/weave/method.h"

static bool edit_method(mt_rewrite *rewrite, const mt_member *method, const mt_mutant *mutant, mt_error *err) {
    const mt_edit **edits = MT_NEW(rewrite->arena, const mt_edit *, method->code->count);
    MT_EACH (edit, *mutant->edits)
        if (edit->method == method)
            edits[edit->at] = edit;
    mt_flow flow;
    if (!mt_flow_of(&flow, rewrite->arena, rewrite->cls, method, err))
        return false;
    mt_assembly assembly = mt_assembly_begin(rewrite->arena, rewrite, method, &flow);
    assembly.extra_stack = MT_EDIT_STACK;
    mt_begin_body(&assembly);
    for (uint32_t at = 0; at < method->code->count; at++) {
        mt_mark(&assembly, at);
        if (edits[at]) {
            MT_EACH (instruction, edits[at]->code)
                mt_emit(&assembly, *instruction);
            /* A `new` that is cut off stays as dead code, since later frames name it. */
            if (method->code->instructions[at].op != OP_NEW)
                continue;
            mt_expect(&assembly, mt_state_before(&assembly, at));
        }
        mt_emit_original(&assembly, at);
    }
    mt_mark(&assembly, method->code->count);
    return mt_assembly_end(&assembly) ||
           mt_fail(err, MT_UNSUPPORTED,
                   "%s has no room for mutant %s: its method or its constant pool is at the JVM's limit. "
                   "Ignore that mutant, or leave the class out with --exclude.",
                   rewrite->cls->path, mutant->id);
}

bool mt_write_plain_class(void *context, mt_arena *arena, const mt_unit *unit, mt_bytes *bytes, mt_error *err) {
    const mt_mutant *mutant = context;
    mt_rewrite rewrite = {0};
    bool ok = true;
    if (!mutant)
        return true;
    MT_EACH (edit, *mutant->edits) {
        if (edit->unit != unit)
            continue;
        if (!rewrite.cls)
            rewrite = mt_rewrite_begin(arena, unit->cls);
        if (ok && !rewrite.codes[edit->method - unit->cls->methods.items].size)
            ok = edit_method(&rewrite, edit->method, mutant, err);
    }
    if (rewrite.cls)
        *bytes = mt_rewrite_end(&rewrite);
    return ok;
}

bool mt_write_plain(mt_strings *paths, mt_arena *arena, const mt_project *project, const mt_mutant *mutant,
                    const char *directory, mt_error *err) {
    bool *wanted = MT_NEW(arena, bool, project->entries.count);
    for (size_t entry = 0; !mutant && entry < project->entries.count; entry++)
        wanted[entry] = !project->entries.items[entry].is_tests;
    if (mutant)
        MT_EACH (edit, *mutant->edits)
            wanted[edit->unit->entry] = true;
    return mt_copy_entries(paths, arena, mt_classes_of(project), wanted, directory, mt_write_plain_class,
                           (void *)mutant, err);
}
