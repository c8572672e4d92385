#include "config/ask_build.h"

#include "base/files.h"
#include "config/build_log.h"
#include "config/build_tool.h"

#include <string.h>
#include <uv.h>

enum { LOG_LIMIT = 64 << 20, PATH_SIZE = 4096, POLL_MILLISECONDS = 100 };

typedef struct {
    uv_process_t process;
    uv_timer_t poll;
    const atomic_bool *interrupted;
    bool failed;
    const char *log;
} build_run;

static void close_handles(build_run *run) {
    uv_close((uv_handle_t *)&run->process, nullptr);
    uv_close((uv_handle_t *)&run->poll, nullptr);
}

static void on_exit_of_build(uv_process_t *process, int64_t status, int signal) {
    build_run *run = process->data;
    run->failed = status || signal;
    close_handles(run);
}

static bool is_interrupted(const build_run *run) {
    return run->interrupted && *run->interrupted;
}

static void stop_if_interrupted(uv_timer_t *poll) {
    build_run *run = poll->data;
    if (is_interrupted(run))
        uv_process_kill(&run->process, SIGTERM);
}

static mt_strings command_of(mt_arena *arena, const mt_build_tool *tool) {
    mt_strings command = {0};
    uv_fs_t request;
    if (tool->wrapper) {
        /* A download as a zip file drops the permission to run it. */
        if (uv_fs_access(nullptr, &request, tool->wrapper, X_OK, nullptr) != 0)
            MT_PUSH(arena, command, "sh");
        uv_fs_req_cleanup(&request);
    }
    MT_PUSH(arena, command, tool->wrapper ? tool->wrapper : tool->program);
    MT_EACH (argument, tool->arguments)
        MT_PUSH(arena, command, *argument);
    MT_PUSH(arena, command, tool->goal);
    MT_PUSH(arena, command, nullptr);
    return command;
}

/* Its output goes to a file: a daemon that it leaves behind could hold a pipe open. Returns a libuv error, or 0. */
static int run_build(build_run *run, mt_arena *arena, const mt_build_tool *tool, const char *log_path) {
    uv_fs_t request;
    uv_file log =
        uv_fs_open(nullptr, &request, log_path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC, 0600, nullptr);
    uv_fs_req_cleanup(&request);
    if (log < 0)
        return log;
    mt_strings command = command_of(arena, tool);
    uv_stdio_container_t to_log = {.flags = UV_INHERIT_FD, .data.fd = log};
    uv_stdio_container_t streams[] = {{.flags = UV_IGNORE}, to_log, to_log};
    uv_process_options_t options = {.exit_cb = on_exit_of_build,
                                    .file = command.items[0],
                                    .args = (char **)command.items,
                                    .cwd = tool->directory,
                                    .stdio_count = 3,
                                    .stdio = streams};
    uv_loop_t loop;
    int failure = uv_loop_init(&loop);
    if (!failure) {
        uv_timer_init(&loop, &run->poll);
        uv_timer_start(&run->poll, stop_if_interrupted, POLL_MILLISECONDS, POLL_MILLISECONDS);
        run->process.data = run->poll.data = run;
        if ((failure = uv_spawn(&loop, &run->process, &options)))
            close_handles(run);
        uv_run(&loop, UV_RUN_DEFAULT);
        uv_loop_close(&loop);
    }
    uv_fs_close(nullptr, &request, log, nullptr);
    uv_fs_req_cleanup(&request);
    mt_bytes text;
    mt_error unread;
    if (!failure && mt_read_file(&text, arena, log_path, LOG_LIMIT, &unread))
        run->log = (const char *)text.data;
    return failure;
}

static bool failed_with(const build_run *result, const char *const *signs) {
    for (; result->failed && *signs; signs++)
        if (strstr(result->log, *signs))
            return true;
    return false;
}

static const char *const no_download[] = {"org.gradle.wrapper.Install", "main class org.gradle.wrapper.",
                                          "gradle-wrapper.jar",         "org.apache.maven.wrapper.",
                                          ": Failed to fetch",          nullptr};
/* A reactor whose modules use each other's jars is built with `mvn package` or beyond, and never with `mvn test`. */
static const char *const needs_jars[] = {"has not been packaged yet", "Could not resolve dependencies for project",
                                         nullptr};

/* Gradle has had this option since 6.6. */
static const char *const very_old_gradle[] = {"Unknown command-line option '--no-configuration-cache'", nullptr};

static bool explain_failure(mt_arena *arena, const mt_build_tool *tool, const build_run *result, mt_error *err) {
    const char *command = tool->wrapper ? mt_format(arena, "./%s", mt_base_name(tool->wrapper)) : tool->program;
    bool is_very_old = failed_with(result, very_old_gradle);
    const char *gist = is_very_old ? "" : mt_format(arena, "\n%s", mt_gist_of_log(arena, result->log));
    if (tool->wrapper && tool->outdated)
        return mt_fail(err, MT_BAD_INPUT,
                       "The build in %s uses Gradle %s, and mutastic needs Gradle 8 or later. Upgrade it with `%s "
                       "wrapper --gradle-version 8.11.1`, or describe the project with --classes.%s",
                       tool->directory, tool->outdated, command, gist);
    if (is_very_old)
        return mt_fail(err, MT_BAD_INPUT,
                       "`%s` starts a Gradle that is too old for mutastic. Have it start Gradle 8 or later, or "
                       "describe the project with --classes.",
                       command);
    return mt_fail(err, MT_BAD_INPUT,
                   "The %s build in %s failed before its tests. Make `%s test` pass, then run again.%s", tool->name,
                   tool->directory, command, gist);
}

static bool build(mt_strings *warnings, mt_arena *arena, mt_build_tool tool, mt_build_watcher watcher,
                  const char *folder, mt_error *err) {
    const char *log_path = mt_absolute(arena, folder, "log");
    build_run result = {.interrupted = watcher.interrupted, .log = ""};
    if (watcher.starting)
        watcher.starting(watcher.context, tool.name);
    int failure = run_build(&result, arena, &tool, log_path);
    if (failure)
        return mt_fail(err, MT_BAD_INPUT,
                       "Cannot start %s for the %s build in %s: %s. Put %s on the PATH, or give the "
                       "project a wrapper that works.",
                       tool.wrapper ? tool.wrapper : tool.program, tool.name, tool.directory, uv_strerror(failure),
                       tool.program);
    if (tool.wrapper && failed_with(&result, no_download)) {
        const char *warning = mt_format(arena, "%s could not download its version of %s, so %s on the PATH was asked.",
                                        tool.wrapper, tool.name, tool.program);
        tool.wrapper = nullptr;
        if (run_build(&result, arena, &tool, log_path) == 0)
            MT_PUSH(arena, *warnings, warning);
    }
    if (strcmp(tool.goal, "test") == 0 && failed_with(&result, needs_jars)) {
        tool.goal = "package";
        run_build(&result, arena, &tool, log_path);
    }
    if (is_interrupted(&result))
        return mt_fail(err, MT_INTERRUPTED, "Interrupted.");
    return !result.failed || explain_failure(arena, &tool, &result, err);
}

static void remove_folder(void *path) {
    mt_remove_tree(path);
}

static bool make_answer_folder(const char **out, mt_arena *arena, mt_error *err) {
    char temporary[PATH_SIZE] = "";
    size_t size = sizeof temporary;
    uv_fs_t request;
    uv_os_tmpdir(temporary, &size);
    int failure = uv_fs_mkdtemp(nullptr, &request, mt_format(arena, "%s/mutastic-job-XXXXXX", temporary), nullptr);
    char *folder = failure ? nullptr : mt_strdup(arena, request.path);
    uv_fs_req_cleanup(&request);
    if (failure)
        return mt_fail(err, MT_BAD_INPUT, "Cannot make a folder in %s: %s. Set TMPDIR to a place that can be written.",
                       temporary, uv_strerror(failure));
    mt_arena_defer(arena, remove_folder, folder);
    *out = folder;
    return true;
}

/* The build tools know a directory by its real path alone. */
static bool resolve_links(const char **directory, mt_arena *arena, mt_error *err) {
    *directory = mt_real_path(arena, *directory);
    return mt_is_directory(*directory) ||
           mt_fail(err, MT_BAD_INPUT, "%s is no directory. Name that of a Maven or Gradle project.", *directory);
}

bool mt_ask_build(const char **job_file, mt_strings *warnings, mt_arena *arena, mt_build_question question,
                  mt_error *err) {
    const char *folder = "";
    mt_build_tool tool;
    if (!resolve_links(&question.directory, arena, err) || !make_answer_folder(&folder, arena, err) ||
        !mt_find_build_tool(&tool, arena, &question, folder, err) ||
        !build(warnings, arena, tool, question.watcher, folder, err))
        return false;
    *job_file = mt_absolute(arena, folder, "job.json");
    if (mt_is_file(*job_file))
        return true;
    mt_bytes refusal;
    if (mt_read_file(&refusal, arena, mt_absolute(arena, folder, "refusal"), sizeof err->message, err))
        return mt_fail(err, MT_BAD_INPUT, "%s", (const char *)refusal.data);
    return mt_fail(err, MT_BAD_INPUT,
                   "%s passed but described no tests. If a script stands in for it, have that pass "
                   "its arguments on.",
                   tool.wrapper ? tool.wrapper : tool.program);
}
