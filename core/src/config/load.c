#include "config/load.h"

#include "base/files.h"
#include "base/index.h"
#include "config/config_file.h"
#include "config/job_file.h"
#include "config/job_flags.h"
#include "config/mutant_list.h"

#include <string.h>

static bool ask_the_build(const char **job_file, mt_arena *arena, mt_job_source *source, mt_error *err) {
    mt_build_question question = {.home = source->home,
                                  .directory =
                                      mt_absolute(arena, source->current, source->project ? source->project : "."),
                                  .suites = mt_chosen_list(arena, *source->choices, "suite"),
                                  .arguments = mt_chosen_list(arena, *source->choices, "build-arg"),
                                  .watcher = source->build_watcher};
    return mt_ask_build(job_file, &source->warnings, arena, question, err);
}

static bool describe(mt_job *job, mt_arena *arena, mt_job_source *source, mt_error *err) {
    mt_choices choices = *source->choices;
    const mt_choice *flag = mt_job_flag(choices), *file = mt_choice_of(choices, "job");
    const char *asks_build = source->project                      ? "A project directory"
                             : mt_choice_of(choices, "suite")     ? "--suite"
                             : mt_choice_of(choices, "build-arg") ? "--build-arg"
                                                                  : nullptr;
    if (flag && file)
        return mt_fail(err, MT_BAD_INPUT, "--job and %s both describe the project. Give only one.", flag->place);
    if (asks_build && (flag || file))
        return mt_fail(err, MT_BAD_INPUT,
                       "%s is for asking Maven or Gradle, and %s describes the project without them. "
                       "Give only one.",
                       asks_build, (flag ? flag : file)->place);
    if (flag)
        return mt_job_from_flags(job, arena, choices, source->current, err);
    const char *path = file ? file->value : nullptr;
    return (path || ask_the_build(&path, arena, source, err)) && mt_job_read(job, arena, path, err);
}

typedef struct {
    mt_arena *arena;
    mt_job_source *source;
    mt_index *by_path;
    MT_LIST(const mt_config *) all;
} configs;

static bool config_for(const mt_config **out, configs *known, const char *directory, mt_error *err) {
    const char *path;
    if (!mt_config_find(&path, known->arena, *known->source->choices, known->source->current, directory, err))
        return false;
    if ((*out = mt_index_get(known->by_path, path ? path : "")))
        return true;
    mt_config *config = MT_NEW(known->arena, mt_config, 1);
    mt_index_put(known->by_path, path ? path : "", *out = config);
    MT_PUSH(known->arena, known->all, config);
    return mt_config_read(config, known->arena, path, err);
}

static void add_all(mt_strings *to, mt_arena *arena, mt_strings more) {
    MT_EACH (each, more)
        MT_PUSH(arena, *to, *each);
}

/* `given` holds flags and variables, which apply to every module. */
static void configure_module(mt_module *module, mt_arena *arena, mt_choices given, const mt_config *config) {
    mt_choices operators = mt_choice_of(given, "operators") ? given : config->choices;
    module->operators = mt_join(arena, mt_chosen_list(arena, operators, "operators"), ",");
    module->rules = config->rules;
    if (!mt_choice_of(given, "include") && mt_choice_of(config->choices, "include"))
        module->include = mt_chosen_list(arena, config->choices, "include");
    add_all(&module->exclude, arena, mt_chosen_list(arena, config->choices, "exclude"));
}

/* What concerns the whole run comes from the one file that all modules share, else from the root's. */
static bool apply_configs(mt_job *job, mt_arena *arena, mt_job_source *source, mt_error *err) {
    configs known = {.arena = arena, .source = source, .by_path = mt_index_new(arena)};
    const mt_config *config = nullptr;
    job->options.include = mt_chosen_list(arena, *source->choices, "include");
    job->options.exclude = mt_chosen_list(arena, *source->choices, "exclude");
    MT_EACH (module, job->modules) {
        if (!config_for(&config, &known, module->directory, err))
            return false;
        configure_module(module, arena, *source->choices, config);
    }
    if (known.all.count != 1 && !config_for(&config, &known, job->root, err))
        return false;
    MT_EACH (each, known.all)
        MT_EACH (choice, (*each)->choices) {
            if (*each == config || choice->option->per_module)
                MT_PUSH(arena, *source->choices, *choice);
            else
                MT_PUSH(
                    arena, source->warnings,
                    mt_format(
                        arena,
                        "%s is about the whole run, so one module's file cannot set it. Move it to %s/mutastic.yaml.",
                        choice->place, job->root));
        }
    return true;
}

/* Unless the build gives its tests a value of its own. */
static void withhold(mt_suite *suite, mt_arena *arena, const char *variable) {
    const char *secret = mt_getenv(variable);
    if (!secret)
        return;
    MT_EACH (setting, suite->env)
        if (strcmp(setting->name, variable) == 0) {
            if (setting->value && strcmp(setting->value, secret) == 0)
                setting->value = nullptr;
            return;
        }
    MT_PUSH(arena, suite->env, (mt_setting){variable, nullptr});
}

static void apply_choices(mt_job *job, mt_arena *arena, mt_choices choices) {
    mt_options *options = &job->options;
    options->include_tests = mt_chosen_list(arena, choices, "include-tests");
    options->exclude_tests = mt_chosen_list(arena, choices, "exclude-tests");
    options->only = mt_chosen_list(arena, choices, "only");
    options->workers = (uint32_t)mt_chosen_number(choices, "workers");
    options->timeout_factor = mt_chosen_number(choices, "timeout-factor");
    options->timeout_grace = mt_chosen_number(choices, "timeout-grace");
    options->isolate = mt_chosen_switch(choices, "isolate");
    options->audit_arid = mt_chosen_is(choices, "arid", "audit");
    options->no_cache = mt_chosen_switch(choices, "no-cache");
    options->own_tests_only = mt_chosen_switch(choices, "own-tests-only");
    if (mt_chosen(choices, "out"))
        options->out = mt_chosen(choices, "out");
    else if (!options->out)
        options->out = mt_absolute(arena, job->root, "build/mutastic");
    MT_EACH (suite, job->suites) {
        add_all(&suite->jvm_args, arena, mt_chosen_list(arena, choices, "jvm-arg"));
        if (mt_chosen(choices, "java-home"))
            suite->java_home = mt_chosen(choices, "java-home");
        if (mt_chosen(choices, "working-dir"))
            suite->working_dir = mt_chosen(choices, "working-dir");
        withhold(suite, arena, "GITHUB_TOKEN");
        withhold(suite, arena, "GH_TOKEN");
    }
}

bool mt_job_load(mt_job *out, mt_arena *arena, mt_job_source *source, mt_error *err) {
    mt_mutant_list ignores;
    if (!mt_check_chosen_paths(arena, *source->choices, "java-home", false, err) ||
        !mt_check_chosen_paths(arena, *source->choices, "working-dir", false, err) ||
        !describe(out, arena, source, err) || !apply_configs(out, arena, source, err) ||
        !mt_list_read(&ignores, arena, out->root, MT_IGNORES, err))
        return false;
    out->home = source->home;
    out->ignores = ignores.entries;
    apply_choices(out, arena, *source->choices);
    return true;
}
