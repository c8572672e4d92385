#include "console.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, USUAL_COLUMNS = 80 };

static bool is_chosen(const console *screen, const char *option, const char *value) {
    return strcmp(mutastic_get(screen->request, option), value) == 0;
}

static bool is_terminal(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool has_colour(const console *screen, FILE *stream) {
    const char *no_color = getenv("NO_COLOR");
    return is_chosen(screen, "color", "auto") ? !(no_color && *no_color) && is_terminal(stream)
                                              : is_chosen(screen, "color", "always");
}

static void clear_bar(console *screen) {
    if (screen->shows_bar)
        fputs("\r\033[K", stderr);
    screen->shows_bar = false;
}

/* Cut to the terminal's width, since a line that wraps cannot be redrawn. */
static void draw_bar(console *screen, const mutastic_event *event) {
    cJSON *json = cJSON_Parse(event->json);
    const char *label = cJSON_GetStringValue(cJSON_GetObjectItem(json, "label"));
    double done = cJSON_GetNumberValue(cJSON_GetObjectItem(json, "done"));
    double total = cJSON_GetNumberValue(cJSON_GetObjectItem(json, "total"));
    struct winsize size = {0};
    int room = (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_COLUMNS) - 1;
    char bar[BAR_WIDTH * 3 + 2] = "", *end = bar;
    if (total > 0 && room > 2 * BAR_WIDTH) {
        for (int i = 0; i < BAR_WIDTH; i++)
            end = stpcpy(end, (i + 1) * total <= done * BAR_WIDTH ? "█" : "░");
        *end = ' ';
        room -= BAR_WIDTH + 1;
    }
    fprintf(stderr, "\r%s%.*s\033[K", bar, room, label ? label : "");
    screen->shows_bar = true;
    cJSON_Delete(json);
}

/* With nobody left to read the results, there is no point in going on. */
static void print_result(console *screen, const char *text) {
    if (screen->write_error || (puts(text) != EOF && (screen->lists || fflush(stdout) != EOF)))
        return;
    screen->write_error = errno;
    mutastic_interrupt(screen->request);
}

static void flush_results(console *screen) {
    if (fflush(stdout) == EOF && !screen->write_error)
        screen->write_error = errno;
}

static void print_aside(console *screen, const mutastic_event *event) {
    bool coloured = has_colour(screen, stderr);
    flush_results(screen);
    if (strcmp(event->level, "info") != 0)
        fprintf(stderr,
                !coloured                            ? "%s: "
                : strcmp(event->level, "error") == 0 ? "\033[31m%s:\033[0m "
                                                     : "\033[33m%s:\033[0m ",
                event->level);
    fprintf(stderr, "%s\n", coloured ? event->coloured_text : event->text);
}

void console_show(void *context, const mutastic_event *event) {
    console *screen = context;
    bool is_failure = strcmp(event->reason, "run-failed") == 0;
    bool is_progress = strcmp(event->reason, "progress") == 0 || strcmp(event->reason, "phase-started") == 0;
    bool wants_events = is_chosen(screen, "format", "jsonl") || mutastic_get(screen->request, "bridge");
    if (wants_events && (!screen->lists || event->is_result || is_failure)) {
        print_result(screen, event->json);
    } else if (is_progress && is_terminal(stderr)) {
        draw_bar(screen, event);
    } else if (event->text) {
        clear_bar(screen);
        if (event->is_result)
            print_result(screen, has_colour(screen, stdout) ? event->coloured_text : event->text);
        else
            print_aside(screen, event);
    }
}

void console_finish(console *screen) {
    clear_bar(screen);
    flush_results(screen);
}
