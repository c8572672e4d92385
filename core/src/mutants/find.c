#include "mutants/find.h"

#include "base/glob.h"
#include "classfile/hash.h"
#include "classfile/table.h"
#include "mutants/ids.h"
#include "mutants/methods.h"
#include "mutants/operators/operator.h"
#include "mutants/skips/skip.h"

/* A change in inlined code, until every declaration has been seen. */
typedef struct {
    mt_draft *draft;
    uint64_t key;
    size_t ordinal;    /* among the same changes on its line, in this inlining */
    bool stands_alone; /* a lambda that is inlined into an object has no code but this */
} inline_copy;

typedef struct {
    mt_arena *scratch;
    const mt_classes *classes;
    mt_drafts drafts;
    uint32_t found;
    mt_table declarations; /* the drafts of each change and line, in the order of the code */
    MT_LIST(inline_copy) copies;
} finder;

static mt_drafts *group_of(mt_table *groups, uint64_t key) {
    mt_slot *slot = mt_slot_of(groups, key);
    if (!slot->pointer)
        slot->pointer = MT_NEW(groups->arena, mt_drafts, 1);
    return slot->pointer;
}

void mt_merge_draft(mt_arena *arena, mt_draft *draft, const mt_draft *copy) {
    MT_EACH (edit, *copy->edits)
        MT_PUSH(arena, *draft->edits, *edit);
    if (draft->mutant.skip == MT_SKIP_EQUIVALENT && copy->mutant.skip == MT_NOT_SKIPPED) {
        draft->mutant.skip = MT_NOT_SKIPPED;
        draft->mutant.skip_rule = draft->mutant.skip_reason = nullptr;
    }
}

static mt_draft *new_draft(finder *find, const mt_fingerprints *prints, const mt_candidate *candidate,
                           const char *method, const char *descriptor) {
    const mt_scope *scope = prints->scope;
    mt_arena *arena = find->classes->arena;
    mt_draft *draft = MT_NEW(find->scratch, mt_draft, 1);
    *draft = (mt_draft){candidate->mutant, MT_NEW(arena, mt_edits, 1), scope->unit,
                        mt_hash_candidate(prints, candidate), find->found++};
    *draft->edits = candidate->edits;
    mt_mutant *mutant = &draft->mutant;
    mutant->edits = draft->edits;
    mutant->module = scope->unit->module;
    mutant->class_name = scope->unit->name;
    mutant->method = method;
    mutant->descriptor = descriptor;
    mutant->source_file = scope->origins[candidate->at].file;
    mutant->line = scope->origins[candidate->at].line;
    return draft;
}

/* A copy follows its declaration, whose module may have other operators. */
static uint64_t operators_at(const mt_scope *scope, uint32_t at, uint64_t own) {
    mt_provenance provenance = scope->origins[at].provenance;
    if (!scope->steps[at].is_reached || (provenance == MT_INLINED_FROM_LIBRARY && mt_is_inlined_object(scope->cls)))
        return 0;
    return provenance == MT_INLINED_FROM_PROJECT ? UINT64_MAX : own;
}

static void find_in_method(finder *find, const mt_scope *scope, uint64_t operators) {
    mt_arena *arena = find->classes->arena;
    mt_candidates candidates = {0};
    for (uint32_t at = 0; at < scope->code->count; at++)
        mt_apply_operators(&candidates, scope, at, operators_at(scope, at, operators));
    if (!candidates.count)
        return;
    mt_apply_skips(scope, candidates);

    mt_fingerprints prints = mt_fingerprints_of(scope);
    const char *method = mt_to_utf8(arena, scope->method->name);
    const char *descriptor = mt_to_utf8(arena, scope->method->descriptor);
    bool is_kotlin = mt_ends(scope->unit->source_file, ".kt");
    mt_table firsts = {.arena = scope->arena}, inlinings = {.arena = scope->arena};
    MT_EACH (candidate, candidates) {
        const mt_origin *origin = &scope->origins[candidate->at];
        mt_draft *draft = new_draft(find, &prints, candidate, method, descriptor);
        uint64_t change = mt_hash_change(scope, candidate);
        mt_slot *first = mt_slot_of(&firsts, mt_hash_number(change, origin->first_copy));
        if (first->pointer) {
            mt_merge_draft(arena, first->pointer, draft);
            continue;
        }
        first->pointer = draft;
        uint64_t declared = mt_hash_number(mt_hash_text(change, origin->file), origin->line);
        if (origin->provenance == MT_INLINED_FROM_PROJECT) {
            uint64_t inlining = mt_hash_number(declared, scope->instructions[candidate->at].line);
            bool stands_alone =
                mt_is_inlined_object(scope->cls) && operators >> (candidate->proposer - mt_operators) & 1;
            size_t ordinal = mt_slot_of(&inlinings, inlining)->number++;
            MT_PUSH(find->scratch, find->copies, (inline_copy){draft, declared, ordinal, stands_alone});
            continue;
        }
        MT_PUSH(find->scratch, find->drafts, draft);
        if (is_kotlin && origin->provenance == MT_WRITTEN_HERE) {
            mt_drafts *group = group_of(&find->declarations, declared);
            MT_PUSH(find->scratch, *group, draft);
        }
    }
}

static bool inlines_project_code(const mt_classes *classes, const mt_smap *smap) {
    MT_EACH (range, smap->declarations)
        if (mt_index_get(classes->source_files, range->file))
            return true;
    return false;
}

/* An exclude of the form "Class#method" takes the lambdas in that method too. */
static bool is_excluded(mt_strings globs, const mt_unit *unit, const mt_member *method) {
    MT_EACH (glob, globs)
        if (strchr(*glob, '#') && mt_glob_matches_member(*glob, unit->name, mt_written_in(unit->cls, method)->name))
            return true;
    return false;
}

static bool has_own_mutants(const mt_job *job, const mt_unit *unit, const mt_member *method) {
    return unit->is_included && mt_is_mutable(unit->cls, method) && !is_excluded(job->options.exclude, unit, method) &&
           !is_excluded(job->modules.items[unit->module].exclude, unit, method);
}

/* Tests, constructors and excluded classes have no mutants of their own, but may hold copies. */
static bool find_in_unit(finder *find, const mt_unit *unit, mt_error *err) {
    mt_smap smap = mt_smap_of(find->classes->arena, unit->cls);
    bool ok = true, holds_copies = inlines_project_code(find->classes, &smap);
    MT_EACH (method, unit->cls->methods) {
        bool is_mutable = has_own_mutants(find->classes->job, unit, method);
        if (!ok || !method->code || !(is_mutable || holds_copies))
            continue;
        mt_arena *arena = mt_arena_new();
        mt_scope scope;
        ok = mt_scope_of(&scope, arena, find->classes, unit, method, &smap, err);
        if (ok)
            find_in_method(find, &scope, is_mutable ? find->classes->operators[unit->module] : 0);
        mt_arena_free(arena);
    }
    return ok;
}

static void place_copy(finder *find, const inline_copy *copy) {
    mt_drafts declared = *group_of(&find->declarations, copy->key);
    if (declared.count) {
        mt_merge_draft(find->classes->arena, declared.items[copy->ordinal % declared.count], copy->draft);
    } else if (copy->stands_alone) {
        MT_PUSH(find->scratch, find->drafts, copy->draft);
    }
}

bool mt_find_drafts(mt_drafts *out, mt_arena *scratch, const mt_classes *classes, mt_error *err) {
    finder find = {.scratch = scratch, .classes = classes, .declarations.arena = scratch};
    bool ok = true;
    MT_EACH (unit, classes->units)
        ok = ok && find_in_unit(&find, unit, err);
    MT_EACH (copy, find.copies)
        place_copy(&find, copy);

    *out = find.drafts;
    return ok;
}
