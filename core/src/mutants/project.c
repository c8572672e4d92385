/* Loads a project: puts its mutants in order, gives them ids, and keeps those that were asked for. */
#include "classfile/hash.h"
#include "classfile/table.h"
#include "mutants/find.h"
#include "mutants/operators/operator.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int compare_numbers(uint32_t left, uint32_t right) {
    return (left > right) - (left < right);
}

static int by_place(const void *left, const void *right) {
    const mt_draft *a = *(mt_draft *const *)left, *b = *(mt_draft *const *)right;
    int order = compare_numbers(a->mutant.module, b->mutant.module);
    order = order ? order : strcmp(a->mutant.source_file, b->mutant.source_file);
    order = order ? order : compare_numbers(a->unit->release, b->unit->release);
    order = order ? order : compare_numbers(a->mutant.line, b->mutant.line);
    order = order || a->unit == b->unit ? order : strcmp(a->unit->name, b->unit->name);
    return order ? order : compare_numbers(a->order, b->order);
}

typedef struct {
    mt_table twins;  /* how many drafts with a hash have been named */
    mt_table owners; /* the draft of each id */
} namer;

/* Gives the draft its id, unless it is a copy of one that has it: in another release of a multi-release jar, or in
 * another entry of its module. The same class in another module is other code, and its ids take the module's name. */
static bool name_draft(namer *names, const mt_classes *classes, mt_draft *draft) {
    uint64_t twins = mt_hash_number(draft->hash, (uint64_t)draft->unit->entry << 32 | draft->unit->release);
    uint32_t ordinal = mt_slot_of(&names->twins, twins)->number++;
    for (draft->hash = mt_hash_number(draft->hash, ordinal);;) {
        uint64_t id = draft->hash >> 16;
        mt_slot *slot = mt_slot_of(&names->owners, id);
        mt_draft *owner = slot->pointer;
        if (!owner) {
            slot->pointer = draft;
            snprintf(draft->mutant.id, sizeof draft->mutant.id, "m%012" PRIx64, id);
            return true;
        }
        if (owner->hash == draft->hash && owner->mutant.module == draft->mutant.module) {
            mt_merge_draft(classes->arena, owner, draft);
            return false;
        }
        const char *module = classes->job->modules.items[draft->mutant.module].name;
        draft->hash = mt_hash_text(draft->hash, module ? module : "");
    }
}

static void list_mutants(mt_classes *classes, mt_arena *scratch, mt_drafts drafts) {
    const mt_options *options = &classes->job->options;
    mt_index *wanted = mt_index_new(scratch);
    MT_EACH (id, options->only)
        mt_index_put(wanted, *id, *id);
    if (drafts.items)
        qsort(drafts.items, drafts.count, sizeof *drafts.items, by_place);

    namer names = {.twins.arena = scratch, .owners.arena = scratch};
    mt_drafts kept = {0};
    MT_EACH (draft, drafts)
        if (name_draft(&names, classes, *draft) && (!options->only.count || mt_index_get(wanted, (*draft)->mutant.id)))
            MT_PUSH(scratch, kept, *draft);

    classes->project.mutants.items = MT_NEW(classes->arena, mt_mutant, kept.count);
    classes->project.mutants.capacity = kept.count;
    MT_EACH (draft, kept) {
        mt_mutant *mutant = &(*draft)->mutant;
        mutant->to_judge = mutant->skip == MT_NOT_SKIPPED || (mutant->skip == MT_SKIP_ARID && options->audit_arid);
        MT_PUSH(classes->arena, classes->project.mutants, *mutant);
    }
}

static bool choose_operators(mt_classes *classes, mt_error *err) {
    const mt_job *job = classes->job;
    classes->operators = MT_NEW(classes->arena, uint64_t, job->modules.count);
    for (size_t i = 0; i < job->modules.count; i++)
        if (!mt_choose_operators(&classes->operators[i], classes->arena, job->modules.items[i].operators, err))
            return false;
    return true;
}

bool mt_project_load(mt_project **out, const mt_job *job, bool with_tests, mt_error *err) {
    mt_arena *arena = mt_arena_new(), *scratch = mt_arena_new();
    mt_classes *classes = MT_NEW(arena, mt_classes, 1);
    *classes = (mt_classes){.arena = arena, .job = job};
    mt_drafts drafts;
    bool ok = choose_operators(classes, err) && mt_read_classes(classes, with_tests, err) &&
              mt_find_drafts(&drafts, scratch, classes, err);
    if (ok)
        list_mutants(classes, scratch, drafts);
    mt_arena_free(scratch);
    *out = ok ? &classes->project : nullptr;
    if (!ok)
        mt_arena_free(arena);
    return ok;
}

bool mt_project_looked_for(const mt_project *project, const char *class_name, const char *operator_name) {
    const mt_classes *classes = mt_classes_of(project);
    const mt_operator *proposer = mt_find_operator(operator_name);
    MT_EACH (unit, classes->units)
        if (proposer && unit->is_included && mt_same(unit->name, class_name) &&
            classes->operators[unit->module] >> (proposer - mt_operators) & 1)
            return true;
    return false;
}

void mt_project_free(mt_project *project) {
    if (project)
        mt_arena_free(mt_classes_of(project)->arena);
}
