#include "config/job_flags.h"

#include "base/files.h"
#include "base/index.h"

#include <string.h>
#include <strings.h>
#include <uv.h>

const mt_choice *mt_job_flag(mt_choices choices) {
    static const char *const names[] = {"classes", "test-classes", "classpath", "sources", "test-sources"};
    const mt_choice *found = nullptr;
    for (size_t i = 0; !found && i < sizeof names / sizeof *names; i++)
        found = mt_choice_of(choices, names[i]);
    return found;
}

static bool check_path(const char *option, const char *path, bool or_file, mt_error *err) {
    if (mt_is_directory(path) || (or_file && mt_is_file(path)))
        return true;
    return mt_fail(err, MT_BAD_INPUT, "--%s names %s, which %s. Check the path%s.", option, path,
                   mt_is_file(path) ? "is not a directory" : "does not exist",
                   or_file ? ", and build the project first" : "");
}

bool mt_check_chosen_paths(mt_arena *arena, mt_choices choices, const char *name, bool or_file, mt_error *err) {
    mt_strings paths = mt_chosen_list(arena, choices, name);
    MT_EACH (path, paths)
        if (!check_path(name, *path, or_file, err))
            return false;
    return true;
}

static void add_jars(mt_strings *paths, mt_arena *arena, const char *directory) {
    uv_fs_t request;
    uv_dirent_t child;
    if (uv_fs_scandir(nullptr, &request, directory, 0, nullptr) >= 0)
        while (uv_fs_scandir_next(&request, &child) == 0) {
            const char *extension = strrchr(child.name, '.');
            if (extension && strcasecmp(extension, ".jar") == 0)
                MT_PUSH(arena, *paths, mt_absolute(arena, directory, child.name));
        }
    uv_fs_req_cleanup(&request);
}

static bool add_libraries(mt_strings *paths, mt_arena *arena, const char *list, const char *directory, mt_error *err) {
    mt_strings entries = mt_split(arena, list, ':');
    MT_EACH (entry, entries) {
        const char *path = mt_absolute(arena, directory, *entry);
        bool is_wildcard = strcmp(strrchr(path, '/'), "/*") == 0;
        if (is_wildcard)
            path = mt_absolute(arena, path, "..");
        if (!check_path("classpath", path, !is_wildcard, err))
            return false;
        if (is_wildcard)
            add_jars(paths, arena, path);
        else
            MT_PUSH(arena, *paths, path);
    }
    return true;
}

static void add_new(mt_strings *paths, mt_arena *arena, mt_index *seen, mt_strings more) {
    MT_EACH (path, more)
        if (!mt_index_get(seen, *path)) {
            mt_index_put(seen, *path, *path);
            MT_PUSH(arena, *paths, *path);
        }
}

static mt_strings distinct_paths(mt_arena *arena, mt_choices choices, const char *name) {
    mt_strings paths = {0};
    add_new(&paths, arena, mt_index_new(arena), mt_chosen_list(arena, choices, name));
    return paths;
}

bool mt_job_from_flags(mt_job *out, mt_arena *arena, mt_choices choices, const char *directory, mt_error *err) {
    if (!mt_choice_of(choices, "classes"))
        return mt_fail(err, MT_BAD_INPUT, "%s is given without --classes. Add the directory or jar to mutate.",
                       mt_job_flag(choices)->place);
    if (!mt_check_chosen_paths(arena, choices, "classes", true, err) ||
        !mt_check_chosen_paths(arena, choices, "test-classes", true, err) ||
        !mt_check_chosen_paths(arena, choices, "sources", false, err) ||
        !mt_check_chosen_paths(arena, choices, "test-sources", false, err))
        return false;
    mt_strings libraries = {0}, lists = mt_chosen_list(arena, choices, "classpath");
    MT_EACH (list, lists)
        if (!add_libraries(&libraries, arena, *list, directory, err))
            return false;

    mt_module module = {.name = strrchr(directory, '/') + 1,
                        .directory = directory,
                        .classes = distinct_paths(arena, choices, "classes"),
                        .sources = distinct_paths(arena, choices, "sources"),
                        .test_sources = distinct_paths(arena, choices, "test-sources")};
    mt_suite suite = {
        .name = "test", .working_dir = directory, .test_classes = distinct_paths(arena, choices, "test-classes")};
    mt_index *seen = mt_index_new(arena);
    add_new(&suite.class_path, arena, seen, suite.test_classes);
    add_new(&suite.class_path, arena, seen, module.classes);
    add_new(&suite.class_path, arena, seen, libraries);
    MT_PUSH(arena, suite.jvm_args, "-ea");

    *out = (mt_job){.root = directory};
    MT_PUSH(arena, out->modules, module);
    if (suite.test_classes.count)
        MT_PUSH(arena, out->suites, suite);
    return true;
}
