#include "reuse/surroundings.h"

#include "base/files.h"
#include "base/glob.h"
#include "classfile/hash.h"
#include "mutants/classes.h"

/* Reading more would cost more than reuse gains. A large file is known by the time of its last change. */
enum { MOST_FILES = 50000, LARGEST_READ = 16 << 20 };

typedef struct {
    mt_surroundings *out;
    mt_arena *arena;
    const mt_job *job;
    const mt_project *project;
    mt_index *sources; /* the classes' source files, by package and by their bare names */
    size_t files;
} surveyor;

static void add(const surveyor *self, const char *name, uint64_t digest) {
    MT_PUSH(self->arena, *self->out, (mt_circumstance){name, digest});
}

static bool is_under(const char *path, const char *directory) {
    size_t length = strlen(directory);
    return strncmp(path, directory, length) == 0 && (!path[length] || path[length] == '/');
}

static void add_bytes(const surveyor *self, const char *path, mt_bytes bytes) {
    add(self, is_under(path, self->job->root) ? mt_relative(self->arena, self->job->root, path) : path,
        XXH3_64bits(bytes.data, bytes.size));
}

static void add_file(const surveyor *self, const char *path) {
    mt_arena *scratch = mt_arena_new();
    double modified = mt_modified(path);
    mt_bytes bytes;
    mt_error unread;
    if (!mt_read_file(&bytes, scratch, path, LARGEST_READ, &unread))
        bytes = (mt_bytes){(const uint8_t *)&modified, sizeof modified};
    add_bytes(self, path, bytes);
    mt_arena_free(scratch);
}

static bool is_entry(const mt_project *project, const char *path) {
    MT_EACH (entry, project->entries)
        if (mt_same(entry->path, path))
            return true;
    return false;
}

static bool is_under_any(const char *path, mt_strings directories) {
    MT_EACH (directory, directories)
        if (is_under(path, *directory))
            return true;
    return false;
}

/* Its classes speak for it. Kotlin's need not lie in the folder of their package. */
static bool is_a_source(const surveyor *self, const char *path) {
    if (!mt_index_get(self->sources, mt_base_name(path)))
        return false;
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        if (mt_index_get(self->sources, slash + 1) == self)
            return true;
    MT_EACH (module, self->job->modules)
        if (is_under_any(path, module->sources) || is_under_any(path, module->test_sources))
            return true;
    return false;
}

static bool has_any(mt_arena *arena, const char *directory, const char *names) {
    mt_strings each = mt_split(arena, names, ' ');
    MT_EACH (name, each)
        if (mt_modified(mt_absolute(arena, directory, *name)) > 0)
            return true;
    return false;
}

static bool is_left_out(const surveyor *self, const char *path, bool is_directory) {
    const char *name = mt_base_name(path);
    if (is_entry(self->project, path) || mt_among(name, ".git .mutastic mutastic.yaml"))
        return true;
    if (!is_directory)
        return is_a_source(self, path);
    return mt_same(path, self->job->options.out) || has_any(self->arena, path, ".last-run.json mutation.html") ||
           mt_among(name, ".hg .svn .gradle .kotlin .idea .vscode node_modules") ||
           (mt_among(name, "target build") &&
            has_any(self->arena, path,
                    "../src ../pom.xml ../build.gradle ../build.gradle.kts ../settings.gradle "
                    "../settings.gradle.kts")) ||
           (mt_begins(name, "bazel-") && has_any(self->arena, path, "../MODULE.bazel"));
}

static bool wants(void *context, const char *path, bool is_directory) {
    surveyor *self = context;
    return !(self->sources && is_left_out(self, path, is_directory)) && ++self->files <= MOST_FILES;
}

static bool add_tree(surveyor *self, const char *root, mt_error *err) {
    mt_strings names;
    if (!mt_list_part_of_tree(&names, self->arena, root, (mt_tree_filter){wants, self}, err))
        return false;
    if (self->files > MOST_FILES)
        return mt_fail(err, MT_UNSUPPORTED, "%s holds over %d files that tests may read", root, MOST_FILES);
    MT_EACH (name, names)
        if (!mt_ends(*name, "/"))
            add_file(self, mt_absolute(self->arena, root, *name));
    return true;
}

bool mt_survey_files(mt_surroundings *out, mt_arena *arena, const mt_job *job, const mt_project *project,
                     mt_error *err) {
    surveyor self = {out, arena, job, project, mt_index_new(arena), 0};
    MT_EACH (unit, mt_classes_of(project)->units)
        mt_index_put(self.sources, mt_base_name(unit->source_file), unit);
    MT_EACH (unit, mt_classes_of(project)->units)
        mt_index_put(self.sources, unit->source_file, &self);
    mt_strings roots = {0};
    MT_PUSH(arena, roots, job->root);
    MT_EACH (suite, job->suites)
        if (!is_under_any(suite->working_dir, roots) && mt_is_directory(suite->working_dir))
            MT_PUSH(arena, roots, suite->working_dir);
    MT_EACH (root, roots)
        if (!add_tree(&self, *root, err))
            return false;
    return true;
}

static void add_resources(const surveyor *self, const mt_suite *suite) {
    const mt_classes *classes = mt_classes_of(self->project);
    const mt_unit *unit = classes->units.items, *end = unit + classes->units.count;
    MT_EACH (archive, classes->archives) {
        bool is_on_a_path = mt_suite_has(suite, archive->path);
        MT_EACH (file, archive->files) {
            bool is_class = unit < end && &classes->archives.items[unit->entry].files.items[unit->file] == file;
            unit += is_class;
            if (is_class || !is_on_a_path || mt_ends(file->name, "/"))
                continue;
            const char *path = mt_format(self->arena, "%s/%s", archive->path, file->name);
            if (file->bytes.data)
                add_bytes(self, path, file->bytes);
            else
                add_file(self, path);
        }
    }
}

/* A terminal, a shell or a CI service gives these a new value each time. */
static bool is_passing(const char *variable) {
    static const char *const globs[] = {"OLDPWD",
                                        "PWD",
                                        "SHLVL",
                                        "COLUMNS",
                                        "LINES",
                                        "TERM_SESSION_ID",
                                        "WINDOWID",
                                        "SSH_*",
                                        "TMUX*",
                                        "XDG_SESSION_*",
                                        "VSCODE_*",
                                        "MUTASTIC_*",
                                        "GITHUB_*",
                                        "RUNNER_*",
                                        "ACTIONS_*",
                                        "CI_*",
                                        "BUILD_*",
                                        "HOSTNAME",
                                        "INVOCATION_ID",
                                        "JOURNAL_STREAM",
                                        "SYSTEMD_EXEC_PID",
                                        "MAVEN_CMD_LINE_ARGS"};
    for (size_t i = 0; i < sizeof globs / sizeof *globs; i++)
        if (*globs[i] == *variable && mt_glob_matches(globs[i], variable))
            return true;
    return false;
}

static void add_variables(const surveyor *self, mt_strings environment) {
    mt_index *named = mt_index_new(self->arena);
    MT_EACH (unit, mt_classes_of(self->project)->units)
        for (const mt_constant *each = unit->cls->pool; each < unit->cls->pool + unit->cls->pool_count; each++)
            if (each->tag == MT_CONST_UTF8 && *each->name < 'a' && is_passing(each->name))
                mt_index_put(named, each->name, each);
    MT_EACH (variable, environment) {
        const char *name = mt_copy(self->arena, *variable, strcspn(*variable, "="));
        if (!mt_same(name, "_") && (!is_passing(name) || mt_index_get(named, name)))
            add(self, mt_format(self->arena, "the variable %s", name), mt_hash_text(0, *variable));
    }
}

/* The libraries, and any agent or file of settings that an argument names. */
static bool add_what_is_named(surveyor *self, const mt_suite *suite, const char *argument, mt_error *err) {
    for (size_t length; *argument; argument += length + (argument[length] != 0)) {
        length = strcspn(argument, ":=,@");
        const char *path = mt_absolute(self->arena, suite->working_dir, mt_copy(self->arena, argument, length));
        if (is_entry(self->project, path))
            continue;
        if (mt_is_file(path))
            add_file(self, path);
        else if (length && mt_suite_has(suite, path) && mt_is_directory(path) && !add_tree(self, path, err))
            return false;
    }
    return true;
}

bool mt_survey_start(mt_surroundings *out, mt_arena *arena, const mt_job *job, const mt_project *project,
                     const mt_start *start, mt_error *err) {
    surveyor self = {out, arena, job, project, nullptr, 0};
    const mt_suite *suite = start->suite;
    const char *java = mt_real_path(arena, start->java);
    add(&self, "the JDK", mt_hash_text(0, java));
    add_file(&self, mt_absolute(arena, java, "../../release"));
    add_file(&self, mt_absolute(arena, job->home, "lib/libmutastic.so"));
    add(&self, "the time-out",
        mt_hash_text(0, mt_format(arena, "%a %a", job->options.timeout_factor, job->options.timeout_grace)));
    add(&self, "the choice of tests",
        XXH3_64bits_withSeed(start->settings.data, start->settings.size, suite->fork_every));
    add(&self, "the test JVM's command line",
        mt_hash_text(mt_hash_text(0, suite->working_dir), mt_join(arena, start->arguments, "\n")));
    add_variables(&self, start->environment);
    add_resources(&self, suite);
    MT_EACH (path, suite->testng_suites)
        add_file(&self, *path);
    MT_EACH (argument, start->arguments)
        if (!add_what_is_named(&self, suite, *argument, err))
            return false;
    return true;
}
