#include "run/launch.h"

#include "base/files.h"
#include "classfile/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { USUAL_WORKER_BYTES = 1 << 30, BESIDE_THE_HEAP_BYTES = 256 << 20 };

static bool find_java(mt_launch *launch, mt_arena *arena, mt_error *err) {
    const char *home = launch->suite->java_home ? launch->suite->java_home : getenv("JAVA_HOME");
    if (home && *home) {
        launch->java = mt_format(arena, "%s/bin/java", home);
        return mt_is_file(launch->java) ||
               mt_fail(err, MT_BAD_INPUT, "There is no JDK in %s: it has no bin/java. Point %s at a JDK.", home,
                       launch->suite->java_home ? "--java-home, or the build's toolchain,"
                                                : "JAVA_HOME or --java-home");
    }
    const char *path = getenv("PATH");
    mt_strings directories = mt_split(arena, path ? path : "", ':');
    MT_EACH (directory, directories) {
        launch->java = mt_format(arena, "%s/java", *directory);
        if (mt_is_file(launch->java))
            return true;
    }
    return mt_fail(err, MT_BAD_INPUT,
                   "No JDK was found: JAVA_HOME is not set and there is no java on the PATH. "
                   "Install a JDK, or name one with --java-home.");
}

bool mt_launch_prepare(mt_launch *out, mt_arena *arena, const mt_job *job, const mt_project *project,
                       const mt_suite *suite, mt_error *err) {
    *out = (mt_launch){.job = job, .project = project, .suite = suite};
    if (!find_java(out, arena, err))
        return false;
    char here[4096] = "";
    uv_cwd(here, &(size_t){sizeof here});
    out->java = mt_absolute(arena, here, out->java);
    out->is_modular_jdk = mt_is_file(mt_absolute(arena, mt_real_path(arena, out->java), "../../lib/modules"));
    return mt_find_launcher(&out->launcher, arena, job->home, suite, err);
}

static const char *replaced(mt_arena *arena, const char *text, const char *mark, const char *value) {
    const char *at = strstr(text, mark);
    return at ? mt_format(arena, "%.*s%s%s", (int)(at - text), text, value,
                          replaced(arena, at + strlen(mark), mark, value))
              : text;
}

/* What a job's placeholders stand for in one JVM. */
typedef struct {
    const char *worker, *tmpdir;
} placeholders;

static const char *filled(mt_arena *arena, const char *text, placeholders values) {
    return replaced(arena, replaced(arena, text, "${mutastic.worker}", values.worker), "${mutastic.tmpdir}",
                    values.tmpdir);
}

static const mt_entry *entry_at(const mt_launch *launch, const char *path) {
    MT_EACH (entry, launch->project->entries)
        if (strcmp(entry->path, path) == 0)
            return entry;
    return nullptr;
}

static mt_strings copies_of(mt_arena *arena, const mt_launch *launch, const mt_form *form, mt_strings paths) {
    mt_strings copies = {0};
    MT_EACH (path, paths) {
        const mt_entry *entry = form->copies.count ? entry_at(launch, *path) : nullptr;
        MT_PUSH(arena, copies, entry ? form->copies.items[entry - launch->project->entries.items] : *path);
    }
    return copies;
}

/* They would count our copies as the user's classes, and overwrite the build's coverage data. */
static bool is_coverage_agent(const char *argument) {
    if (!mt_begins(argument, "-javaagent:"))
        return false;
    const char *end = argument + strcspn(argument, "="), *name = end;
    while (name > argument && name[-1] != '/')
        name--;
    const char *const agents[] = {"jacoco", "kover", "intellij-coverage", "jcov"};
    for (size_t i = 0; i < sizeof agents / sizeof *agents; i++) {
        const char *found = strstr(name, agents[i]);
        if (found && found < end)
            return true;
    }
    return false;
}

static mt_strings environment_of(mt_arena *arena, const mt_suite *suite, placeholders values) {
    mt_strings variables = {0};
    uv_env_item_t *ours = nullptr;
    int count = 0;
    uv_os_environ(&ours, &count);
    for (int i = 0; i < count; i++) {
        bool dropped = strcmp(ours[i].name, "GITHUB_TOKEN") == 0 || strcmp(ours[i].name, "GH_TOKEN") == 0;
        MT_EACH (setting, suite->env)
            dropped |= strcmp(setting->name, ours[i].name) == 0;
        if (!dropped)
            MT_PUSH(arena, variables, mt_format(arena, "%s=%s", ours[i].name, ours[i].value));
    }
    uv_os_free_environ(ours, count);
    MT_EACH (setting, suite->env)
        if (setting->value)
            MT_PUSH(arena, variables, mt_format(arena, "%s=%s", setting->name, filled(arena, setting->value, values)));
    return variables;
}

/* Every JVM option that the user gives, in arguments or in the variables that the JVM reads. */
static const char *users_options(mt_arena *arena, const mt_suite *suite, mt_strings environment) {
    const char *options = mt_join(arena, suite->jvm_args, " ");
    MT_EACH (variable, environment)
        if (mt_begins(*variable, "JAVA_TOOL_OPTIONS=") || mt_begins(*variable, "JDK_JAVA_OPTIONS=") ||
            mt_begins(*variable, "_JAVA_OPTIONS="))
            options = mt_format(arena, "%s %s", options, strchr(*variable, '=') + 1);
    return options;
}

/* Two collectors abort the JVM, so options in a file are taken to choose one. */
static bool may_choose_collector(const char *options) {
    for (const char *at = options; (at = strstr(at, "-XX:+Use")); at++)
        if (mt_begins(at + strcspn(at, " \t\r\n\"'") - 2, "GC"))
            return true;
    return *options == '@' || strstr(options, " @") || strstr(options, "-XX:Flags=") ||
           strstr(options, "-XX:VMOptionsFile=");
}

/* These come before the user's arguments, which therefore win, but after what the JVM reads from variables. */
static void add_tuning(mt_strings *arguments, mt_arena *arena, const mt_launch *launch, const mt_form *form,
                       const char *options) {
    if (!may_choose_collector(options))
        MT_PUSH(arena, *arguments, "-XX:+UseSerialGC");
    if (!form->optimises && !strstr(options, "Tiered"))
        MT_PUSH(arena, *arguments, "-XX:TieredStopAtLevel=1");
    /* A heap may take a quarter of the memory unless told otherwise, and a runaway mutant will. */
    if (launch->workers > 3 && launch->is_modular_jdk && !strstr(options, "MaxRAM"))
        MT_PUSH(arena, *arguments, mt_format(arena, "-XX:MaxRAMPercentage=%u", 75 / launch->workers + 1));
    /* Woven methods and C1 need larger frames than the build's JVM does. */
    if (!strstr(options, "-Xss") && !strstr(options, "ThreadStackSize"))
        MT_PUSH(arena, *arguments, "-Xss2m");
    MT_PUSH(arena, *arguments, "-XX:-OmitStackTraceInFastThrow");
    MT_PUSH(arena, *arguments, "-XX:-DontCompileHugeMethods");
    MT_PUSH(arena, *arguments, "-XX:-UsePerfData");
    /* Or loading a test framework alone brings on full collections. */
    MT_PUSH(arena, *arguments, "-XX:MetaspaceSize=128m");
}

static void add_modules(mt_strings *arguments, mt_arena *arena, const mt_launch *launch, const mt_form *form) {
    const mt_suite *suite = launch->suite;
    mt_strings path = copies_of(arena, launch, form, suite->module_path);
    if (launch->launcher.jar && launch->launcher.on_module_path) {
        MT_PUSH(arena, path, launch->launcher.jar);
        MT_PUSH(arena, *arguments, "--add-modules=org.junit.platform.launcher");
    }
    if (path.count)
        MT_PUSH(arena, *arguments, mt_format(arena, "--module-path=%s", mt_join(arena, path, ":")));
    MT_EACH (patch, suite->patches) {
        const char *copies = mt_join(arena, copies_of(arena, launch, form, patch->paths), ":");
        MT_PUSH(arena, *arguments, mt_format(arena, "--patch-module=%s=%s", patch->module, copies));
        MT_PUSH(arena, *arguments, mt_format(arena, "--add-reads=%s=ALL-UNNAMED", patch->module));
    }
    MT_EACH (module, suite->module_path) {
        const mt_entry *entry = entry_at(launch, *module);
        if (entry && entry->module_name)
            MT_PUSH(arena, *arguments, mt_format(arena, "--add-reads=%s=ALL-UNNAMED", entry->module_name));
    }
}

mt_command_line mt_launch_command(mt_arena *arena, const mt_launch *launch, const mt_form *form, uint32_t worker,
                                  const char *own) {
    const mt_suite *suite = launch->suite;
    const char *probe = mt_format(arena, "%s/share/mutastic/probe.jar", launch->job->home);
    placeholders values = {mt_format(arena, "%u", worker), mt_format(arena, "%s/tmp", own)};
    mt_command_line line = {filled(arena, suite->working_dir, values), {0}, environment_of(arena, suite, values)};
    add_tuning(&line.arguments, arena, launch, form, users_options(arena, suite, line.environment));
    MT_PUSH(arena, line.arguments, mt_format(arena, "-Djava.io.tmpdir=%s", values.tmpdir));
    MT_EACH (argument, suite->jvm_args)
        if (!is_coverage_agent(*argument))
            MT_PUSH(arena, line.arguments, filled(arena, *argument, values));
    MT_PUSH(arena, line.arguments, mt_format(arena, "-XX:ErrorFile=%s/crash.log", own));
    MT_PUSH(arena, line.arguments, mt_format(arena, "-Xbootclasspath/a:%s", probe));
    if (form->opens_layers || (form->probes && (suite->module_path.count || suite->patches.count)))
        MT_PUSH(arena, line.arguments, mt_format(arena, "-javaagent:%s", probe));
    add_modules(&line.arguments, arena, launch, form);

    mt_strings path = copies_of(arena, launch, form, suite->class_path);
    if (launch->launcher.jar && !launch->launcher.on_module_path)
        MT_PUSH(arena, path, launch->launcher.jar);
    MT_PUSH(arena, path, mt_format(arena, "%s/share/mutastic/worker.jar", launch->job->home));
    /* Again here for a JVM that a test starts on its own class path. */
    MT_PUSH(arena, path, probe);
    MT_PUSH(arena, path, mt_format(arena, "%s/link", own));
    MT_PUSH(arena, line.arguments, "-cp");
    MT_PUSH(arena, line.arguments, mt_join(arena, path, ":"));
    return line;
}

const char *mt_launch_describe(mt_arena *arena, const mt_launch *launch) {
    const mt_suite *suite = launch->suite;
    mt_strings names = {0};
    MT_EACH (setting, suite->env)
        MT_PUSH(arena, names, setting->name);
    return mt_format(arena,
                     "  java: %s\n  JVM arguments: %.1000s\n  working directory: %s\n  variables set: %.300s\n"
                     "  class path: %zu entries; module path: %zu",
                     launch->java, mt_join(arena, suite->jvm_args, " "), suite->working_dir,
                     names.count ? mt_join(arena, names, ", ") : "none", suite->class_path.count,
                     suite->module_path.count);
}

static uint64_t heap_of(const mt_suite *suite) {
    uint64_t bytes = USUAL_WORKER_BYTES;
    MT_EACH (argument, suite->jvm_args) {
        if (!mt_begins(*argument, "-Xmx"))
            continue;
        static const char units[] = "kmgt";
        char *end = nullptr;
        bytes = strtoull(*argument + strlen("-Xmx"), &end, 10);
        const char *unit = *end ? strchr(units, tolower((unsigned char)*end)) : nullptr;
        bytes <<= unit ? 10 * (unit - units + 1) : 0;
    }
    return bytes;
}

uint32_t mt_default_workers(const mt_job *job) {
    uint64_t memory = uv_get_total_memory(), limit = uv_get_constrained_memory(), heap = 0;
    if (limit && limit < memory)
        memory = limit;
    MT_EACH (suite, job->suites)
        heap = heap_of(suite) > heap ? heap_of(suite) : heap;
    uint64_t fitting = memory / 4 * 3 / (heap + BESIDE_THE_HEAP_BYTES), cores = uv_available_parallelism();
    return fitting < 1 ? 1 : (uint32_t)(fitting < cores ? fitting : cores);
}
