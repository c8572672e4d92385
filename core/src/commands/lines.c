#include "commands/lines.h"

#include "base/files.h"
#include "base/index.h"
#include "classfile/names.h"
#include "reuse/changed_lines.h"

#include <ctype.h>
#include <stdlib.h>

/* Its path is as the user wrote it. */
static bool read_at(mt_file_lines *out, mt_request *request, const char *value, mt_error *err) {
    char *colon = strrchr(value, ':'), *end = colon;
    long first = colon && isdigit((uint8_t)colon[1]) ? strtol(colon + 1, &end, 10) : 0;
    long last = first && *end == '-' ? strtol(end + 1, &end, 10) : first;
    *out = (mt_file_lines){0};
    if (first < 1 || last < first || last > INT32_MAX || *end || colon == value)
        return mt_fail(err, MT_BAD_INPUT,
                       "%s cannot be '%.200s'. Give PATH:LINE or PATH:LINE-LINE, such as Cart.java:12-20.",
                       mt_choice_of(request->choices, "at")->place, value);
    out->path = mt_copy(request->arena, value, colon - value);
    MT_PUSH(request->arena, out->spans, (mt_line_span){first, last});
    return true;
}

static const char *since_of(const mt_request *request) {
    const char *ref = mt_chosen(request->choices, "since");
    return mt_same(ref, "false") ? nullptr : ref;
}

bool mt_lines_check(mt_selection *selection, mt_request *request, mt_error *err) {
    mt_strings places = mt_chosen_list(request->arena, request->choices, "at");
    MT_EACH (place, places)
        if (!read_at(&(mt_file_lines){0}, request, *place, err))
            return false;
    if (places.count)
        MT_PUSH(request->arena, selection->gaps, "it is limited by --at");
    if (since_of(request))
        MT_PUSH(request->arena, selection->gaps, "it is limited by --since");
    return true;
}

static bool has_tail(const char *path, const char *tail) {
    size_t size = strlen(path), tail_size = strlen(tail);
    return mt_ends(path, tail) && (size == tail_size || path[size - tail_size - 1] == '/');
}

/* A path that is not absolute stands for every file that ends so. A source that was not found goes by its package. */
static bool is_file_of(const mt_file_lines *file, const mt_source *source, const char *real_path) {
    if (*file->path != '/')
        return has_tail(source->name, file->path);
    return real_path ? mt_same(file->path, real_path) : has_tail(file->path, source->name);
}

/* All that `lines` holds of this source. Marks the files that were used. */
static const mt_file_lines *lines_in(mt_index *known, mt_arena *arena, mt_lines lines, bool *used,
                                     const mt_source *source) {
    mt_file_lines *found = mt_index_get(known, source->name);
    if (found)
        return found;
    mt_index_put(known, source->name, found = MT_NEW(arena, mt_file_lines, 1));
    const char *real_path = source->path ? mt_real_path(arena, source->path) : nullptr;
    MT_EACH (file, lines)
        if (is_file_of(file, source, real_path)) {
            used[file - lines.items] = true;
            MT_EACH (span, file->spans)
                MT_PUSH(arena, found->spans, *span);
        }
    return found;
}

/* A class without line numbers has its mutants anywhere in the file. */
static bool is_on(const mt_file_lines *file, const mt_mutant *mutant, const mt_placement *placement) {
    MT_EACH (span, file->spans)
        if (!mutant->line || (placement->start.line <= span->last && placement->end.line >= span->first) ||
            (mutant->line >= span->first && mutant->line <= span->last))
            return true;
    return false;
}

/* By file first, so that only those files are parsed. Returns, for each of `lines`, whether it has mutants at all. */
static const bool *keep(mt_selection *selection, mt_arena *arena, mt_lines lines) {
    mt_project *project = selection->project;
    mt_index *known = mt_index_new(arena);
    bool *used = MT_NEW(arena, bool, lines.count);
    const mt_placement *placements = nullptr;
    for (int pass = 0; pass < 2; pass++) {
        size_t kept = 0;
        if (pass)
            placements = mt_place_mutants(arena, selection->sources, project);
        for (size_t i = 0; i < project->mutants.count; i++) {
            const mt_mutant *mutant = &project->mutants.items[i];
            const mt_file_lines *file = lines_in(known, arena, lines, used, mt_source_of(selection->sources, mutant));
            if (placements ? is_on(file, mutant, &placements[i]) : file->spans.count > 0)
                project->mutants.items[kept++] = *mutant;
        }
        project->mutants.count = kept;
    }
    return used;
}

static bool keep_at(mt_selection *selection, mt_request *request, mt_strings places, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_lines lines = {0};
    MT_EACH (place, places) {
        mt_file_lines file;
        if (!read_at(&file, request, *place, err))
            return false;
        const char *path = mt_absolute(arena, request->current, file.path);
        path = mt_is_file(path) ? path : mt_absolute(arena, selection->job.root, file.path);
        if (mt_is_file(path))
            file.path = mt_real_path(arena, path);
        MT_PUSH(arena, lines, file);
    }
    const bool *used = keep(selection, arena, lines);
    MT_EACH (file, lines)
        if (!used[file - lines.items] && !mt_is_file(file->path))
            return mt_fail(err, MT_BAD_INPUT,
                           "--at names %.200s, which is neither a file nor the source of any mutant. Give a path as "
                           "`mutastic list` shows it.",
                           file->path);
    return true;
}

static mt_strings source_patterns(mt_arena *arena, const mt_project *project) {
    mt_strings patterns = {0};
    const char *previous = nullptr;
    MT_PUSH(arena, patterns, "*.java");
    MT_EACH (mutant, project->mutants) {
        const char *extension = strrchr(mutant->source_file, '.');
        if (extension && !mt_same(extension, previous) &&
            !mt_strings_have(patterns, mt_format(arena, "*%s", extension)))
            MT_PUSH(arena, patterns, mt_format(arena, "*%s", extension));
        previous = extension;
    }
    return patterns;
}

bool mt_lines_apply(mt_selection *selection, mt_request *request, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_strings places = mt_chosen_list(arena, request->choices, "at");
    const char *ref = since_of(request);
    if (places.count && !keep_at(selection, request, places, err))
        return false;
    if (!ref)
        return true;
    mt_lines lines;
    if (!mt_changed_lines(&lines, arena, selection->job.root, mt_same(ref, "true") ? nullptr : ref,
                          source_patterns(arena, selection->project), err))
        return false;
    keep(selection, arena, lines);
    return true;
}
