#include "run/jvm.h"

#include "base/containers.h"
#include "base/files.h"

#include <string.h>
#include <uv.h>

enum {
    TICK_MILLISECONDS = 50,
    QUITTING_TICKS = 100,
    KEPT_OUTPUT = 2000,
    LONG_ARGUMENT = 16 * 1024,
    FULL_DISK_BYTES = 64 * 1024,
    ROOMY_DISK_BYTES = 1 << 30,
    READ_SIZE = 64 * 1024,
    OWN_EXIT = 113,       /* Worker.java's */
    EXIT_ON_SIGNAL = 128, /* the JVM turns SIGHUP, SIGINT and SIGTERM into this plus their number */
};

struct mt_jvm {
    mt_arena *arena;
    mt_guard *guard;
    const char *own, *directory, *token;
    const char *full_disk; /* a folder on it */
    uint32_t probes;
    uv_loop_t loop;
    uv_process_t process;
    uv_tcp_t server, channel;
    uv_pipe_t output;
    uv_timer_t timer;
    uint8_t *inbox, *outbox;
    size_t inbox_read;
    uint64_t ticks;
    bool connected, greeted, garbled, ended;
    int status, signal_number;
    char buffer[READ_SIZE];
    char *last_output;
};

typedef struct {
    uv_write_t request;
    uint8_t *bytes;
} sending;

static mt_jvm *jvm_of(const void *handle) {
    return ((const uv_handle_t *)handle)->loop->data;
}

static void lend_buffer(uv_handle_t *handle, size_t, uv_buf_t *buffer) {
    *buffer = uv_buf_init(jvm_of(handle)->buffer, READ_SIZE);
}

static void on_report_bytes(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    if (size > 0)
        memcpy(arraddnptr(jvm_of(stream)->inbox, size), buffer->base, size);
    else if (size < 0)
        uv_read_stop(stream);
}

static void on_output(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    mt_jvm *jvm = jvm_of(stream);
    if (size < 0)
        uv_read_stop(stream);
    if (size <= 0)
        return;
    ssize_t kept = size < KEPT_OUTPUT ? size : KEPT_OUTPUT;
    memcpy(arraddnptr(jvm->last_output, kept), buffer->base + size - kept, kept);
    ptrdiff_t surplus = arrlen(jvm->last_output) - KEPT_OUTPUT;
    if (surplus > 0)
        arrdeln(jvm->last_output, 0, surplus);
}

static void on_connection(uv_stream_t *server, int status) {
    mt_jvm *jvm = jvm_of(server);
    if (status || jvm->connected || uv_accept(server, (uv_stream_t *)&jvm->channel))
        return;
    jvm->connected = true;
    uv_close((uv_handle_t *)server, nullptr);
    uv_tcp_nodelay(&jvm->channel, 1);
    uv_read_start((uv_stream_t *)&jvm->channel, lend_buffer, on_report_bytes);
}

static void on_tick(uv_timer_t *timer) {
    jvm_of(timer)->ticks++;
    uv_stop(timer->loop);
}

static void on_end(uv_process_t *process, int64_t status, int signal_number) {
    mt_jvm *jvm = jvm_of(process);
    jvm->ended = true;
    jvm->status = (int)status;
    jvm->signal_number = signal_number;
    mt_guard_kill(jvm->guard, process->pid);
}

static void on_sent(uv_write_t *request, int) {
    /* a JVM that is gone is noticed by its exit */
    arrfree(((sending *)request)->bytes);
    free(request);
}

/* Nothing is sent until the other end has shown that it is our worker. */
static void send_outbox(mt_jvm *jvm) {
    sending *sent = jvm->greeted && jvm->outbox ? malloc(sizeof *sent) : nullptr;
    if (!sent)
        return;
    sent->bytes = jvm->outbox;
    jvm->outbox = nullptr;
    uv_buf_t buffer = uv_buf_init((char *)sent->bytes, arrlenu(sent->bytes));
    if (uv_write(&sent->request, (uv_stream_t *)&jvm->channel, &buffer, 1, on_sent))
        on_sent(&sent->request, 0);
}

void mt_jvm_send(mt_jvm *jvm, uint8_t *bytes) {
    memcpy(arraddnptr(jvm->outbox, arrlenu(bytes)), bytes, arrlenu(bytes));
    arrfree(bytes);
    send_outbox(jvm);
}

static bool make_own_folder(mt_jvm *jvm, mt_error *err) {
    uint64_t random[3];
    uv_random(nullptr, nullptr, random, sizeof random, 0, nullptr);
    jvm->own = mt_format(jvm->arena, "%s/%012llx", mt_guard_scratch(jvm->guard), (unsigned long long)random[0] >> 16);
    jvm->token = mt_format(jvm->arena, "%llx%llx", (unsigned long long)random[1], (unsigned long long)random[2]);
    uint8_t *link = nullptr; /* as Link.java reads it */
    mt_wire_int(&link, jvm->probes);
    mt_wire_int(&link, UINT32_MAX);
    bool made =
        mt_make_directories(mt_format(jvm->arena, "%s/tmp", jvm->own), err) &&
        mt_make_directories(mt_format(jvm->arena, "%s/link", jvm->own), err) &&
        mt_write_file(mt_format(jvm->arena, "%s/link/mutastic.link", jvm->own), (mt_bytes){link, arrlenu(link)}, err);
    arrfree(link);
    return made;
}

static bool listen_on_loopback(mt_jvm *jvm, int *port, mt_error *err) {
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    int cause = uv_tcp_bind(&jvm->server, (struct sockaddr *)&address, 0);
    cause = cause ? cause : uv_listen((uv_stream_t *)&jvm->server, 1, on_connection);
    cause = cause ? cause : uv_tcp_getsockname(&jvm->server, (struct sockaddr *)&address, &(int){sizeof address});
    *port = ntohs(address.sin_port);
    return !cause || mt_fail(err, MT_BAD_INPUT, "Cannot listen on 127.0.0.1 for a worker: %s. Allow loopback sockets.",
                             uv_strerror(cause));
}

/* A class path can outgrow an argument. The others stay: one may name a file of arguments, and those do not nest. */
static bool move_long_ones_to_files(mt_jvm *jvm, mt_strings arguments, mt_error *err) {
    bool written = true;
    for (size_t i = 0; written && i < arguments.count; i++) {
        if (strlen(arguments.items[i]) < LONG_ARGUMENT)
            continue;
        uint8_t *text = nullptr;
        arrput(text, '"');
        for (const char *at = arguments.items[i]; *at; at++) {
            if (strchr("\"\\\n\r", *at))
                arrput(text, '\\');
            arrput(text, *at == '\n' ? 'n' : *at == '\r' ? 'r' : *at);
        }
        arrput(text, '"');
        arguments.items[i] = mt_format(jvm->arena, "@%s/argument-%zu", jvm->own, i);
        written = mt_write_file(arguments.items[i] + 1, (mt_bytes){text, arrlenu(text)}, err);
        arrfree(text);
    }
    return written;
}

static bool spawn(mt_jvm *jvm, const mt_launch *launch, mt_command_line line, int port, mt_error *err) {
    mt_arena *arena = jvm->arena;
    jvm->directory = line.directory;
    MT_PUSH(arena, line.arguments, "org.mutastic.worker.Worker");
    MT_PUSH(arena, line.arguments, mt_format(arena, "%d", port));
    MT_PUSH(arena, line.arguments, jvm->token);
    if (!mt_make_directories(line.directory, err) ||
        (launch->is_modular_jdk && !move_long_ones_to_files(jvm, line.arguments, err)))
        return false;
    const char **arguments = MT_NEW(arena, const char *, line.arguments.count + 2);
    arguments[0] = launch->java;
    memcpy(arguments + 1, line.arguments.items, line.arguments.count * sizeof *arguments);
    MT_PUSH(arena, line.environment, nullptr);

    uv_file ends[2];
    int cause = uv_pipe(ends, UV_NONBLOCK_PIPE, 0);
    if (!cause) {
        uv_stdio_container_t output = {.flags = UV_INHERIT_FD, .data.fd = ends[1]};
        uv_process_options_t options = {.file = launch->java,
                                        .args = (char **)arguments,
                                        .env = (char **)line.environment.items,
                                        .cwd = line.directory,
                                        .flags = UV_PROCESS_DETACHED,
                                        .stdio = (uv_stdio_container_t[]){{.flags = UV_IGNORE}, output, output},
                                        .stdio_count = 3,
                                        .exit_cb = on_end};
        cause = uv_spawn(&jvm->loop, &jvm->process, &options);
        uv_fs_t request;
        uv_fs_close(nullptr, &request, ends[1], nullptr);
        uv_pipe_open(&jvm->output, ends[0]);
    }
    if (cause)
        return mt_fail(err, MT_BAD_INPUT, "Cannot start %s: %s. Check that this JDK runs.", launch->java,
                       uv_strerror(cause));
    jvm->ended = false;
    mt_guard_watch(jvm->guard, jvm->process.pid);
    uv_read_start((uv_stream_t *)&jvm->output, lend_buffer, on_output);
    return true;
}

bool mt_jvm_start(mt_jvm **out, mt_guard *guard, const mt_launch *launch, const mt_form *form, uint32_t worker,
                  mt_error *err) {
    mt_arena *arena = mt_arena_new();
    mt_jvm *jvm = MT_NEW(arena, mt_jvm, 1);
    *jvm = (mt_jvm){.arena = arena, .guard = guard, .probes = form->probes, .ended = true};
    *out = nullptr;
    int cause = uv_loop_init(&jvm->loop), port = 0;
    if (cause) {
        mt_arena_free(arena);
        return mt_fail(err, MT_BAD_INPUT, "Cannot start a worker: %s. Use fewer --workers.", uv_strerror(cause));
    }
    jvm->loop.data = jvm;
    uv_tcp_init(&jvm->loop, &jvm->server);
    uv_tcp_init(&jvm->loop, &jvm->channel);
    uv_pipe_init(&jvm->loop, &jvm->output, 0);
    uv_timer_init(&jvm->loop, &jvm->timer);
    uv_timer_start(&jvm->timer, on_tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
    if (!make_own_folder(jvm, err) || !listen_on_loopback(jvm, &port, err) ||
        !spawn(jvm, launch, mt_launch_command(arena, launch, form, worker, jvm->own), port, err)) {
        mt_jvm_end(jvm, false);
        return false;
    }
    *out = jvm;
    return true;
}

static bool has_less_room_than(const char *folder, uint64_t bytes) {
    uv_fs_t request;
    const uv_statfs_t *disk = uv_fs_statfs(nullptr, &request, folder, nullptr) == 0 ? request.ptr : nullptr;
    bool has_less = disk && disk->f_blocks && disk->f_bavail * disk->f_bsize < bytes;
    uv_fs_req_cleanup(&request);
    return has_less;
}

/* The folder whose lack of room explains a test's failure, or nullptr. The test may have removed its files by now, so
 * its word counts too, unless the disk is so roomy that the error must be a mock. */
static const char *find_full_disk(const mt_jvm *jvm, const char *failure) {
    if (!strstr(failure, "No space left on device") && !strstr(failure, "Disk quota exceeded"))
        return has_less_room_than(jvm->own, FULL_DISK_BYTES) ? jvm->own : nullptr;
    return has_less_room_than(jvm->own, ROOMY_DISK_BYTES)         ? jvm->own
           : has_less_room_than(jvm->directory, ROOMY_DISK_BYTES) ? jvm->directory
                                                                  : nullptr;
}

static bool take_report(mt_jvm *jvm, mt_report *report, mt_arena *arena, uint32_t positions) {
    if (!jvm->inbox || jvm->garbled || jvm->full_disk)
        return false;
    mt_bytes rest = {jvm->inbox + jvm->inbox_read, arrlenu(jvm->inbox) - jvm->inbox_read};
    mt_wire_result result = mt_wire_read(report, arena, &rest, (mt_wire_bounds){positions, jvm->probes});
    jvm->inbox_read = arrlenu(jvm->inbox) - rest.size;
    if (result == MT_WIRE_INCOMPLETE && jvm->inbox_read) {
        arrdeln(jvm->inbox, 0, jvm->inbox_read);
        jvm->inbox_read = 0;
    }
    if (result == MT_WIRE_READ && !jvm->greeted) {
        jvm->greeted = report->kind == MT_HELLO && strcmp(report->texts[0], jvm->token) == 0;
        result = jvm->greeted ? result : MT_WIRE_GARBLED;
        send_outbox(jvm);
    }
    jvm->garbled = result == MT_WIRE_GARBLED;
    if (result == MT_WIRE_READ && report->kind == MT_UNIT_FAILED)
        jvm->full_disk = find_full_disk(jvm, report->texts[1]);
    return result == MT_WIRE_READ && !jvm->full_disk;
}

static bool has_crashed(const mt_jvm *jvm, mt_arena *arena) {
    return mt_is_file(mt_format(arena, "%s/crash.log", jvm->own));
}

static int fatal_signal(const mt_jvm *jvm) {
    int turned = jvm->status - EXIT_ON_SIGNAL;
    return turned == SIGHUP || turned == SIGINT || turned == SIGTERM ? turned : jvm->signal_number;
}

mt_jvm_event mt_jvm_wait(mt_jvm *jvm, mt_report *report, mt_arena *arena, uint32_t positions) {
    for (uint64_t ticks = jvm->ticks; !take_report(jvm, report, arena, positions);) {
        if (jvm->garbled || jvm->full_disk)
            return MT_JVM_DIED;
        if (jvm->ended) {
            size_t before = arrlenu(jvm->inbox);
            uv_run(&jvm->loop, UV_RUN_NOWAIT);
            if (arrlenu(jvm->inbox) != before)
                continue;
            bool died = !jvm->greeted || fatal_signal(jvm) || jvm->status == OWN_EXIT || has_crashed(jvm, arena);
            return died ? MT_JVM_DIED : MT_JVM_EXITED;
        }
        if (jvm->ticks != ticks)
            return MT_JVM_SILENT;
        uv_run(&jvm->loop, UV_RUN_ONCE);
    }
    return MT_JVM_REPORTED;
}

int mt_jvm_exit_status(const mt_jvm *jvm) {
    return jvm->status;
}

const char *mt_jvm_last_words(const mt_jvm *jvm, mt_arena *arena) {
    if (jvm->full_disk)
        return mt_format(arena, "No space is left on the disk of %s. Free some, or point TMPDIR at another disk.",
                         jvm->full_disk);
    const char *end = jvm->garbled              ? "sent a report that cannot be read"
                      : has_crashed(jvm, arena) ? "crashed"
                      : fatal_signal(jvm)       ? mt_format(arena, "was killed by signal %d", fatal_signal(jvm))
                                                : mt_format(arena, "ended with status %d", jvm->status);
    const char *output = mt_copy(arena, jvm->last_output, arrlenu(jvm->last_output));
    return mt_format(arena, "The test JVM %s.%s%s", end, *output ? " Its last output:\n" : "", output);
}

static void close_handle(uv_handle_t *handle, void *) {
    if (!uv_is_closing(handle))
        uv_close(handle, nullptr);
}

void mt_jvm_end(mt_jvm *jvm, bool is_idle) {
    if (!jvm)
        return;
    if (is_idle && jvm->greeted && !jvm->ended) {
        mt_wire_int(&jvm->outbox, MT_QUIT);
        send_outbox(jvm);
        for (uint64_t limit = jvm->ticks + QUITTING_TICKS; !jvm->ended && jvm->ticks < limit;)
            uv_run(&jvm->loop, UV_RUN_ONCE);
    }
    if (!jvm->ended)
        uv_process_kill(&jvm->process, SIGKILL);
    while (!jvm->ended)
        uv_run(&jvm->loop, UV_RUN_ONCE);
    uv_walk(&jvm->loop, close_handle, nullptr);
    while (uv_loop_close(&jvm->loop) == UV_EBUSY)
        uv_run(&jvm->loop, UV_RUN_DEFAULT);
    if (jvm->own)
        mt_remove_tree(jvm->own);
    arrfree(jvm->inbox);
    arrfree(jvm->outbox);
    arrfree(jvm->last_output);
    mt_arena_free(jvm->arena);
}
