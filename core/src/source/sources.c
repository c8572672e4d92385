#include "source/sources.h"

#include "base/files.h"
#include "base/index.h"
#include "base/text.h"

#include <string.h>

enum { LARGEST_SOURCE = 16 << 20 };

typedef struct {
    mt_index *found;        /* from a name by package to its mt_source */
    mt_index *by_base_name; /* to mt_strings of paths; made when first needed */
} module_sources;

struct mt_sources {
    mt_arena *arena;
    const mt_job *job;
    module_sources *modules;
    mt_index *texts; /* by name */
};

mt_sources *mt_sources_new(mt_arena *arena, const mt_job *job) {
    mt_sources *sources = MT_NEW(arena, mt_sources, 1);
    *sources = (mt_sources){arena, job, MT_NEW(arena, module_sources, job->modules.count), mt_index_new(arena)};
    for (size_t i = 0; i < job->modules.count; i++)
        sources->modules[i].found = mt_index_new(arena);
    return sources;
}

static const char *read_text(mt_arena *arena, const char *path) {
    mt_bytes bytes;
    mt_error ignored;
    return path && mt_read_file(&bytes, arena, path, LARGEST_SOURCE, &ignored)
               ? mt_without_bom((const char *)bytes.data)
               : "";
}

static mt_index *index_by_base_name(mt_arena *arena, mt_strings roots) {
    mt_index *index = mt_index_new(arena);
    MT_EACH (root, roots) {
        mt_strings names;
        mt_error ignored;
        mt_list_tree(&names, arena, *root, &ignored);
        MT_EACH (name, names) {
            mt_strings *paths = mt_index_get(index, mt_base_name(*name));
            if (!paths)
                mt_index_put(index, mt_base_name(*name), paths = MT_NEW(arena, mt_strings, 1));
            MT_PUSH(arena, *paths, mt_absolute(arena, *root, *name));
        }
    }
    return index;
}

/* Whether the file's package line names the folder of `name`. */
static bool is_in_package_of(const char *path, const char *name) {
    mt_arena *arena = mt_arena_new();
    const char *text = mt_format(arena, "\n%s", read_text(arena, path)), *line = strstr(text, "\npackage ");
    const char *at = line ? line + strlen("\npackage ") : strchr(text, 0);
    mt_text folder = {.arena = arena};
    for (at += strspn(at, " \t"); *at && !strchr("; \t\r\n/", *at); at++)
        if (*at != '`')
            mt_append(&folder, *at == '.' ? "/" : at, 1);
    bool is_in =
        strcmp(mt_format(arena, "%s%s%s", folder.data ? folder.data : "", folder.data ? "/" : "", mt_base_name(name)),
               name) == 0;
    mt_arena_free(arena);
    return is_in;
}

static const char *find(mt_sources *sources, uint32_t module, const char *name) {
    mt_arena *arena = sources->arena;
    mt_strings roots = sources->job->modules.items[module].sources;
    if (strcmp(mt_absolute(arena, "/", name) + 1, name) != 0) /* a class file may not point outside the sources */
        return nullptr;
    MT_EACH (root, roots) {
        const char *path = mt_absolute(arena, *root, name);
        if (mt_is_file(path))
            return path;
    }
    /* Kotlin's folders need not follow its packages. */
    module_sources *own = &sources->modules[module];
    if (!own->by_base_name)
        own->by_base_name = index_by_base_name(arena, roots);
    const mt_strings *namesakes = mt_index_get(own->by_base_name, mt_base_name(name));
    if (namesakes)
        MT_EACH (path, *namesakes)
            if (is_in_package_of(*path, name))
                return *path;
    return nullptr;
}

const mt_source *mt_source_of(mt_sources *sources, const mt_mutant *mutant) {
    mt_index *found = sources->modules[mutant->module].found;
    mt_source *source = mt_index_get(found, mutant->source_file);
    if (!source) {
        source = MT_NEW(sources->arena, mt_source, 1);
        source->path = find(sources, mutant->module, mutant->source_file);
        source->name =
            source->path ? mt_relative(sources->arena, sources->job->root, source->path) : mutant->source_file;
        mt_index_put(found, mutant->source_file, source);
    }
    return source;
}

const char *mt_text_of(mt_sources *sources, const mt_source *source) {
    const char *text = mt_index_get(sources->texts, source->name);
    if (!text)
        mt_index_put(sources->texts, source->name,
                     text = mt_valid_utf8(sources->arena, read_text(sources->arena, source->path)));
    return text;
}
