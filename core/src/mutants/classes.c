#include "mutants/classes.h"

#include "base/glob.h"
#include "classfile/smap.h"

#include <stdlib.h>

static const char VERSIONS[] = "META-INF/versions/", SUFFIX[] = ".class";

static bool any_matches(mt_strings globs, const char *class_name) {
    MT_EACH (glob, globs)
        if (mt_glob_matches_class(*glob, class_name))
            return true;
    return false;
}

static bool passes(mt_strings include, mt_strings exclude, const char *class_name) {
    return (!include.count || any_matches(include, class_name)) && !any_matches(exclude, class_name);
}

static bool is_included(const mt_job *job, uint32_t module, const char *class_name) {
    return passes(job->options.include, job->options.exclude, class_name) &&
           passes(job->modules.items[module].include, job->modules.items[module].exclude, class_name);
}

/* The class that a loader would look for in this file. */
static const char *name_by_path(mt_arena *arena, const char *path, uint32_t *release) {
    char *after = nullptr;
    *release = mt_begins(path, VERSIONS) ? strtoul(path + strlen(VERSIONS), &after, 10) : 0;
    if (*release && *after == '/')
        path = after + 1;
    return mt_copy(arena, path, strlen(path) - strlen(SUFFIX));
}

static const char *source_file_of(mt_arena *arena, const mt_class *cls) {
    const char *slash = strrchr(cls->name, '/'), *simple = slash ? slash + 1 : cls->name;
    int outermost = *simple ? 1 + (int)strcspn(simple + 1, "$") : 0;
    return mt_source_path(arena, cls->name,
                          cls->source_file
                              ? cls->source_file
                              : mt_format(arena, "%.*s.%s", outermost, simple, mt_is_kotlin(cls) ? "kt" : "java"));
}

/* Sets *misplaced if the file holds a class that no loader would find there. Such a file is only a resource. */
static bool read_unit(mt_classes *classes, mt_unit unit, const mt_class **misplaced, mt_error *err) {
    mt_arena *arena = classes->arena;
    const mt_archive *archive = &classes->archives.items[unit.entry];
    const mt_archive_file *file = &archive->files.items[unit.file];
    mt_entry *entry = &classes->project.entries.items[unit.entry];
    const char *expected = name_by_path(arena, file->name, &unit.release);
    const char *path = mt_format(arena, "%s%s%s", archive->path, archive->is_jar ? "!/" : "/", file->name);
    unit.name = mt_dotted(arena, expected);
    unit.is_included = !unit.is_test && is_included(classes->job, unit.module, unit.name);

    mt_error fault;
    if (!mt_class_read(&unit.cls, arena, file->bytes, path, &fault)) {
        bool is_left_out = unit.is_test ? any_matches(classes->job->options.exclude, unit.name) : !unit.is_included;
        return is_left_out || mt_fail(err, fault.status, "%s", fault.message);
    }
    if (!mt_same(mt_to_utf8(arena, unit.cls->name), expected)) {
        *misplaced = unit.cls;
    } else if (unit.cls->module_name) {
        entry->module_name = mt_to_utf8(arena, unit.cls->module_name);
    } else {
        unit.source_file = source_file_of(arena, unit.cls);
        MT_PUSH(arena, classes->units, unit);
    }
    return true;
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static mt_strings class_names_from(mt_classes *classes, size_t first_unit) {
    mt_strings all = {0}, names = {0};
    for (const mt_unit *unit = classes->units.items; first_unit < classes->units.count; first_unit++)
        if (!mt_ends(unit[first_unit].name, "package-info"))
            MT_PUSH(classes->arena, all, unit[first_unit].name);
    if (all.items)
        qsort(all.items, all.count, sizeof *all.items, by_text);
    MT_EACH (name, all)
        if (name == all.items || !mt_same(*name, name[-1]))
            MT_PUSH(classes->arena, names, *name);
    return names;
}

static bool read_entry(mt_classes *classes, const char *path, uint32_t module, bool is_tests, mt_error *err) {
    MT_EACH (entry, classes->project.entries)
        if (mt_same(entry->path, path))
            return true;
    mt_archive archive;
    if (!mt_archive_read(&archive, classes->arena, path, err))
        return false;
    mt_unit unit = {.entry = classes->archives.count, .module = module, .is_test = is_tests};
    MT_PUSH(classes->arena, classes->archives, archive);
    MT_PUSH(classes->arena, classes->project.entries, (mt_entry){.path = path, .is_tests = is_tests});

    size_t first_unit = classes->units.count;
    const mt_class *misplaced = nullptr;
    for (; unit.file < archive.files.count; unit.file++)
        if (mt_ends(archive.files.items[unit.file].name, SUFFIX) && !read_unit(classes, unit, &misplaced, err))
            return false;
    if (misplaced && !is_tests && classes->units.count == first_unit)
        return mt_fail(err, MT_BAD_INPUT, "%s is not the root of its classes: %s holds %s. Give the folder that %s.",
                       path, misplaced->path, mt_dotted(classes->arena, misplaced->name), "the packages start in");
    classes->project.entries.items[unit.entry].class_names = class_names_from(classes, first_unit);
    return true;
}

bool mt_read_classes(mt_classes *classes, bool with_tests, mt_error *err) {
    const mt_job *job = classes->job;
    MT_EACH (module, job->modules)
        MT_EACH (path, module->classes)
            if (!read_entry(classes, *path, module - job->modules.items, false, err))
                return false;
    MT_EACH (suite, job->suites)
        MT_EACH (path, suite->test_classes)
            if (with_tests && !read_entry(classes, *path, suite->module, true, err))
                return false;

    classes->by_name = mt_index_new(classes->arena);
    classes->source_files = mt_index_new(classes->arena);
    MT_EACH (unit, classes->units) {
        const mt_unit *known = mt_find_unit(classes, unit->cls->name);
        if (!known || known->release > unit->release)
            mt_index_put(classes->by_name, unit->cls->name, unit);
        if (!unit->is_test)
            mt_index_put(classes->source_files, unit->source_file, unit);
    }
    return true;
}

const mt_unit *mt_find_unit(const mt_classes *classes, const char *name) {
    return name ? mt_index_get(classes->by_name, name) : nullptr;
}

const mt_class *mt_find_class(const mt_classes *classes, const char *name) {
    const mt_unit *unit = mt_find_unit(classes, name);
    return unit ? unit->cls : nullptr;
}

static mt_declaration resolve_in(const mt_classes *classes, const char *owner, const mt_constant *member, int *steps) {
    const mt_unit *unit = mt_find_unit(classes, owner);
    if (!unit || ++*steps > MT_DEEPEST_HIERARCHY)
        return (mt_declaration){0};
    bool is_field = member->tag == MT_CONST_FIELD;
    mt_declaration found = {
        unit, mt_find_member(is_field ? unit->cls->fields : unit->cls->methods, member->name, member->descriptor)};
    /* A library's superclass may hold the method that an interface only declares. */
    MT_EACH (name, unit->cls->interfaces)
        if (!found.member && is_field)
            found = resolve_in(classes, *name, member, steps);
    return found.member ? found : resolve_in(classes, unit->cls->super_name, member, steps);
}

mt_declaration mt_find_declaration(const mt_classes *classes, const mt_constant *member) {
    return resolve_in(classes, member->owner, member, &(int){0});
}

const mt_unit *mt_static_owner(const mt_classes *classes, const mt_instruction *instruction) {
    bool is_static = instruction->op == OP_GETSTATIC || instruction->op == OP_PUTSTATIC;
    return is_static ? mt_find_declaration(classes, instruction->constant).unit : nullptr;
}
