#include "run/guard.h"

#include "base/files.h"

#include <signal.h>
#include <stdio.h>
#include <uv.h>

struct mt_guard {
    uv_loop_t loop;
    uv_process_t process;
    uv_file orders;
    const char *scratch;
};

static void close_file(uv_file file) {
    uv_fs_t request;
    uv_fs_close(nullptr, &request, file, nullptr);
    uv_fs_req_cleanup(&request);
}

static void on_exit_of_guard(uv_process_t *process, int64_t, int) {
    uv_close((uv_handle_t *)process, nullptr);
}

static bool make_scratch(mt_guard *guard, mt_arena *arena, mt_error *err) {
    char temporary[4096] = "", here[4096] = "";
    uv_os_tmpdir(temporary, &(size_t){sizeof temporary});
    uv_cwd(here, &(size_t){sizeof here});
    uv_fs_t request;
    const char *pattern = mt_format(arena, "%s/mutastic-XXXXXX", mt_absolute(arena, here, temporary));
    int cause = uv_fs_mkdtemp(nullptr, &request, pattern, nullptr);
    if (!cause)
        guard->scratch = mt_strdup(arena, request.path);
    uv_fs_req_cleanup(&request);
    return !cause || mt_fail(err, MT_BAD_INPUT, "Cannot make a folder in %s: %s. Set TMPDIR to one that has room.",
                             temporary, uv_strerror(cause));
}

bool mt_guard_start(mt_guard **out, mt_arena *arena, const char *home, mt_error *err) {
    mt_guard *guard = MT_NEW(arena, mt_guard, 1);
    *out = nullptr;
    if (!make_scratch(guard, arena, err))
        return false;
    const char *program = mt_format(arena, "%s/lib/mutastic/guard", home);
    uv_file ends[2];
    int cause = uv_pipe(ends, 0, 0);
    if (!cause) {
        uv_stdio_container_t input = {.flags = UV_INHERIT_FD, .data.fd = ends[0]};
        uv_process_options_t options = {.file = program,
                                        .args = (char *[]){(char *)program, (char *)guard->scratch, nullptr},
                                        .flags = UV_PROCESS_DETACHED,
                                        .stdio = &input,
                                        .stdio_count = 1,
                                        .exit_cb = on_exit_of_guard};
        uv_loop_init(&guard->loop);
        cause = uv_spawn(&guard->loop, &guard->process, &options);
        close_file(ends[0]);
        guard->orders = ends[1];
        if (cause) {
            uv_close((uv_handle_t *)&guard->process, nullptr);
            mt_guard_end(guard);
        }
    }
    if (cause) {
        mt_remove_tree(guard->scratch);
        return mt_fail(err, MT_OWN_FAULT, "Cannot start %s: %s. Install mutastic again.", program, uv_strerror(cause));
    }
    *out = guard;
    return true;
}

const char *mt_guard_scratch(const mt_guard *guard) {
    return guard->scratch;
}

static void tell(mt_guard *guard, char order, int pid) {
    char line[32];
    uv_buf_t buffer = uv_buf_init(line, snprintf(line, sizeof line, "%c%d\n", order, pid));
    uv_fs_t request;
    uv_fs_write(nullptr, &request, guard->orders, &buffer, 1, -1, nullptr);
    uv_fs_req_cleanup(&request);
}

void mt_guard_watch(mt_guard *guard, int pid) {
    tell(guard, '+', pid);
}

void mt_guard_kill(mt_guard *guard, int pid) {
    uv_kill(-pid, SIGKILL);
    tell(guard, '-', pid);
}

void mt_guard_end(mt_guard *guard) {
    if (!guard)
        return;
    close_file(guard->orders);
    uv_run(&guard->loop, UV_RUN_DEFAULT);
    uv_loop_close(&guard->loop);
}
