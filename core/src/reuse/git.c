#include "reuse/git.h"

#include "base/text.h"

#include <uv.h>

typedef struct {
    uv_pipe_t pipe;
    mt_text text;
    char buffer[16384];
} stream;

static void lend_buffer(uv_handle_t *handle, size_t, uv_buf_t *buffer) {
    stream *from = handle->data;
    *buffer = uv_buf_init(from->buffer, sizeof from->buffer);
}

static void on_read(uv_stream_t *pipe, ssize_t size, const uv_buf_t *buffer) {
    if (size < 0) {
        uv_close((uv_handle_t *)pipe, nullptr);
        return;
    }
    for (ssize_t i = 0; i < size; i++) /* a NUL in a diff would hide what follows it */
        buffer->base[i] = (char)(buffer->base[i] ? buffer->base[i] : ' ');
    mt_append(&((stream *)pipe->data)->text, buffer->base, (size_t)size);
}

static void on_exit_of_git(uv_process_t *process, int64_t status, int signal) {
    ((mt_git_answer *)process->data)->succeeded = status == 0 && signal == 0;
    uv_close((uv_handle_t *)process, nullptr);
}

static const char *chomped(const mt_text *text) {
    return text->size ? mt_copy(text->arena, text->data, text->size - (text->data[text->size - 1] == '\n')) : "";
}

bool mt_ask_git(mt_git_answer *out, mt_arena *arena, const char *directory, mt_strings arguments, mt_error *err) {
    mt_strings command = mt_split(arena, "git --no-optional-locks -c core.quotePath=false", ' ');
    MT_EACH (argument, arguments)
        MT_PUSH(arena, command, *argument);
    MT_PUSH(arena, command, nullptr);
    uv_loop_t loop;
    int failure = uv_loop_init(&loop);
    if (failure)
        return mt_fail(err, MT_BAD_INPUT, "Cannot start git: %s. Try again.", uv_strerror(failure));
    stream *streams = MT_NEW(arena, stream, 2);
    uv_stdio_container_t stdio[3] = {{.flags = UV_IGNORE}};
    for (int i = 0; i < 2; i++) {
        streams[i].text.arena = arena;
        uv_pipe_init(&loop, &streams[i].pipe, 0);
        streams[i].pipe.data = &streams[i];
        stdio[i + 1] = (uv_stdio_container_t){UV_CREATE_PIPE | UV_WRITABLE_PIPE, {(uv_stream_t *)&streams[i].pipe}};
    }
    uv_process_options_t options = {.exit_cb = on_exit_of_git,
                                    .file = "git",
                                    .args = (char **)command.items,
                                    .cwd = directory,
                                    .stdio_count = 3,
                                    .stdio = stdio};
    uv_process_t process = {.data = out};
    *out = (mt_git_answer){0};
    if ((failure = uv_spawn(&loop, &process, &options)))
        uv_close((uv_handle_t *)&process, nullptr);
    for (int i = 0; i < 2; i++)
        if (failure || uv_read_start((uv_stream_t *)&streams[i].pipe, lend_buffer, on_read))
            uv_close((uv_handle_t *)&streams[i].pipe, nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    out->output = chomped(&streams[0].text);
    out->complaint = chomped(&streams[1].text);
    return !failure ||
           mt_fail(err, MT_BAD_INPUT, "Cannot start git: %s. Install it, or put it on the PATH.", uv_strerror(failure));
}
