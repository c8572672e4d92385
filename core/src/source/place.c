#include "source/place.h"

#include "base/containers.h"
#include "base/files.h"
#include "base/text.h"
#include "source/align.h"
#include "source/rewrite.h"

#include <stdlib.h>

typedef struct {
    const mt_mutant *mutant;
    mt_placement *placement;
} task;

typedef struct {
    const mt_member *key;
    MT_LIST(task) value;
} method_tasks;

typedef struct {
    mt_arena *lasting, *arena; /* for placements, and for this file alone */
    const mt_classes *classes;
    const mt_source *source;
    const char *text;
    mt_indexes line_starts;
    mt_syntax syntax;
    mt_bodies bodies;
} source_file;

static mt_indexes line_starts_of(mt_arena *arena, const char *text) {
    mt_indexes starts = {0};
    for (const char *at = text;; at += 1 + (at[0] == '\r' && at[1] == '\n')) {
        MT_PUSH(arena, starts, (uint32_t)(at - text));
        at += strcspn(at, "\r\n");
        if (!*at)
            return starts;
    }
}

static mt_position position_of(const source_file *file, uint32_t offset) {
    size_t line = 0;
    for (size_t step = file->line_starts.count; step > 1;) {
        step = (step + 1) / 2;
        if (line + step < file->line_starts.count && file->line_starts.items[line + step] <= offset)
            line += step;
    }
    uint32_t start = file->line_starts.items[line];
    return (mt_position){line + 1, mt_utf16_length(file->text + start, offset - start) + 1};
}

static const char *rank_of(mt_arena *arena, const mt_site *site) {
    static const char *const nouns[MT_SITE_BODY + 1] = {
        [MT_SITE_CONDITION] = "condition", [MT_SITE_CONNECTOR] = "after condition",
        [MT_SITE_BINARY] = "operator",     [MT_SITE_INCREMENT] = "increment",
        [MT_SITE_RETURN] = "return",       [MT_SITE_CALL] = "call",
        [MT_SITE_STORE] = "assignment",    [MT_SITE_CONSTANT] = "constant"};
    return site->count > 1 && nouns[site->kind] ? mt_format(arena, "%s %u of %u that the compiler put on this line",
                                                            nouns[site->kind], site->ordinal + 1, site->count)
                                                : nullptr;
}

static mt_placement on_its_line(const source_file *file, const mt_mutant *mutant) {
    uint32_t line = mutant->line ? mutant->line : 1, width = 0;
    if (line <= file->line_starts.count) {
        const char *start = file->text + file->line_starts.items[line - 1];
        width = mt_utf16_length(start, strcspn(start, "\r\n"));
    }
    return (mt_placement){.start = {line, 1},
                          .end = {line, (width ? width : 1) + 1},
                          .description = mutant->description,
                          .doubt = !file->source->path ? "its source was not found"
                                   : !mutant->line     ? "its class has no line numbers"
                                                       : rank_of(file->lasting, &mutant->site)};
}

static void apply(mt_placement *placement, const source_file *file, mt_rewriting rewriting) {
    mt_arena *arena = file->lasting;
    if (rewriting.text)
        *placement = (mt_placement){
            .start = position_of(file, rewriting.start),
            .end = position_of(file, rewriting.end),
            .replacement = mt_strdup(arena, rewriting.text),
            .original = mt_copy(arena, file->text + rewriting.start, rewriting.end - rewriting.start),
            .description = rewriting.description ? mt_strdup(arena, rewriting.description) : placement->description,
            .subject = rewriting.subject ? mt_strdup(arena, rewriting.subject) : nullptr};
}

static bool is_newer_than_class(const source_file *file, const mt_unit *unit) {
    const mt_archive *archive = &file->classes->archives.items[unit->entry];
    const char *compiled = archive->is_jar
                               ? archive->path
                               : mt_absolute(file->arena, archive->path, archive->files.items[unit->file].name);
    return mt_modified(file->source->path) > mt_modified(compiled);
}

static uint32_t instruction_of(const mt_scope *scope, const mt_mutant *mutant) {
    return scope->origins[mutant->edits->items[0].at].first_copy;
}

/* A checkout or a copy makes a source newer without changing it, so the date alone does not decide: the code and
 * the source must also each have something that the other lacks. */
static bool is_outdated(const source_file *file, const mt_scope *scope, const method_tasks *method,
                        const mt_alignment *alignment) {
    MT_EACH (each, method->value) {
        const mt_mutant *mutant = each->mutant;
        bool is_written = mutant->skip != MT_SKIP_GENERATED && mutant->site.kind < MT_SITE_CONSTANT;
        if (is_written && !alignment->matches[instruction_of(scope, mutant)].is_possible)
            return alignment->has_idle_spot && is_newer_than_class(file, scope->unit);
    }
    return false;
}

static void place_in_method(const source_file *file, const method_tasks *method) {
    const mt_unit *unit = method->value.items[0].mutant->edits->items[0].unit;
    mt_syntax syntax = file->syntax;
    syntax.arena = mt_arena_new();
    mt_smap smap = mt_smap_of(syntax.arena, unit->cls);
    mt_scope scope;
    mt_error unused; /* the same method was read when its mutants were found */
    if (mt_scope_of(&scope, syntax.arena, file->classes, unit, method->key, &smap, &unused)) {
        mt_alignment alignment = mt_align(&scope, &syntax, file->bodies);
        bool outdated = is_outdated(file, &scope, method, &alignment);
        MT_EACH (each, method->value) {
            uint32_t at = instruction_of(&scope, each->mutant);
            const mt_node *node = each->mutant->site.kind == MT_SITE_BODY ? alignment.body : alignment.matches[at].node;
            each->placement->is_outdated = outdated;
            if (outdated)
                each->placement->doubt = "its source has changed since it was compiled";
            else if (node)
                apply(each->placement, file,
                      mt_rewrite_source(&(mt_origin_of_mutant){&syntax, &scope, at, each->mutant, node}));
        }
    }
    mt_arena_free(syntax.arena);
}

static void place_in_file(source_file *file, const mt_mutant *mutants, mt_placement *placements, size_t count) {
    method_tasks *methods = nullptr;
    file->line_starts = line_starts_of(file->arena, file->text);
    for (size_t i = 0; i < count; i++) {
        placements[i] = on_its_line(file, &mutants[i]);
        if (!mutants[i].line || !mutants[i].edits || !*file->text)
            continue;
        const mt_member *method = mutants[i].edits->items[0].method;
        if (hmgeti(methods, method) < 0)
            hmputs(methods, ((method_tasks){.key = method}));
        method_tasks *tasks = hmgetp(methods, method);
        MT_PUSH(file->arena, tasks->value, (task){&mutants[i], &placements[i]});
    }
    if (methods && mt_parse_source(&file->syntax, file->arena, file->source->name, file->text)) {
        file->bodies = mt_find_bodies(&file->syntax);
        for (ptrdiff_t i = 0; i < hmlen(methods); i++)
            place_in_method(file, &methods[i]);
    }
    hmfree(methods);
}

const mt_placement *mt_place_mutants(mt_arena *arena, mt_sources *sources, const mt_project *project) {
    const mt_mutant *mutants = project->mutants.items;
    mt_placement *placements = MT_NEW(arena, mt_placement, project->mutants.count);
    for (size_t first = 0, end = 0; first < project->mutants.count; first = end) {
        const mt_source *source = mt_source_of(sources, &mutants[first]);
        while (end < project->mutants.count && mt_source_of(sources, &mutants[end]) == source)
            end++;
        source_file file = {arena, mt_arena_new(), mt_classes_of(project), source, .text = mt_text_of(sources, source)};
        place_in_file(&file, mutants + first, placements + first, end - first);
        mt_arena_free(file.arena);
    }
    return placements;
}
