/* The `mutastic` command: a client of mutastic.h like any other. */
#include "arguments.h"
#include "console.h"
#include "help.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <uv.h>

static mutastic_request *_Atomic running;

static void interrupt(int) {
    if (running)
        mutastic_interrupt(running);
}

static void handle_signals(void) {
    /* A second Ctrl-C ends the process at once. */
    struct sigaction stop = {.sa_handler = interrupt, .sa_flags = SA_RESTART}, once = stop, hang_up;
    once.sa_flags |= SA_RESETHAND;
    sigaction(SIGINT, &once, nullptr);
    sigaction(SIGTERM, &stop, nullptr);
    if (sigaction(SIGHUP, nullptr, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &stop, nullptr);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static int execute(const arguments *all) {
    /* The executable's real path is HOME/bin/mutastic. */
    char executable[PATH_MAX] = "", home[PATH_MAX + 8];
    uv_exepath(executable, &(size_t){sizeof executable});
    snprintf(home, sizeof home, "%s/../..", executable);

    console screen = {.request = mutastic_new(all->items[0], home), .lists = strcmp(all->items[0], "list") == 0};
    arguments_apply(all, screen.request);
    running = screen.request;
    handle_signals();
    int status = mutastic_execute(screen.request, console_show, &screen);
    console_finish(&screen);
    running = nullptr;
    mutastic_free(screen.request);
    if (screen.write_error && screen.write_error != EPIPE) {
        fprintf(stderr, "error: Cannot write the results: %s. Check where the output goes.\n",
                strerror(screen.write_error));
        return MUTASTIC_BAD_INPUT;
    }
    return status;
}

static int dispatch(const arguments *all) {
    if (!all->count) {
        print_commands(stderr);
        return MUTASTIC_BAD_INPUT;
    }
    bool is_help = strcmp(all->items[0], "help") == 0;
    if (is_help || arguments_have(all, "--help") || arguments_have(all, "-h")) {
        if (!print_help(all->items[is_help && all->count > 1]))
            print_commands(stdout);
        return MUTASTIC_PASSED;
    }
    if (arguments_have(all, "--version")) {
        printf("mutastic %s\n", mutastic_version());
        return MUTASTIC_PASSED;
    }
    return execute(all);
}

int main(int count, char **given) {
    arguments all;
    int status = arguments_gather(&all, count - 1, given + 1) ? dispatch(&all) : MUTASTIC_BAD_INPUT;
    arguments_free(&all);
    return status;
}
