#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for asprintf */
#include "arguments.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 64 << 20 };

typedef struct {
    arguments *all;
    const mutastic_option *open; /* the last argument, if it is an option that has no value yet */
    bool after_dashes;
} gatherer;

static void *or_abort(void *memory) {
    if (!memory)
        abort();
    return memory;
}

/* The option that the first `length` bytes name, as "--name" does. */
static const mutastic_option *option_of(const char *argument, size_t length) {
    const mutastic_option *option;
    for (size_t i = 0; strncmp(argument, "--", 2) == 0 && (option = mutastic_option_at(i)); i++)
        if (strlen(option->name) + 2 == length && strncmp(option->name, argument + 2, length - 2) == 0)
            return option;
    return nullptr;
}

static void give_value(gatherer *gather, const char *value) {
    char **last = &gather->all->items[gather->all->count - 1];
    free(*last);
    if (asprintf(last, "--%s=%s", gather->open->name, value) < 0)
        abort();
    gather->open = nullptr;
}

static void give_no_value(gatherer *gather) {
    if (gather->open)
        give_value(gather, gather->open->alone ? gather->open->alone : "");
}

/* An option that can stand alone takes the next argument only if that is one of its choices: `--color never`.
 * None takes another option, lest `--previous $UNSET --threshold=90` lose its threshold. */
static bool is_value(const mutastic_option *option, const char *argument) {
    if (!option->alone)
        return !option_of(argument, strcspn(argument, "="));
    const char *choices = option->value_name ? option->value_name : "true|false", *at = strstr(choices, argument);
    return at && *argument && strchr(choices, '|') && (at == choices || at[-1] == '|') &&
           strchr("|", at[strlen(argument)]);
}

static bool gather_file(gatherer *gather, const char *path);

static bool gather_one(gatherer *gather, const char *argument, bool may_name_file) {
    arguments *all = gather->all;
    if (gather->open && is_value(gather->open, argument)) {
        give_value(gather, argument);
        return true;
    }
    give_no_value(gather);
    if (*argument == '@' && may_name_file && !gather->after_dashes)
        return gather_file(gather, argument + 1);
    all->items = or_abort(realloc(all->items, (all->count + 2) * sizeof *all->items));
    all->items[all->count++] = or_abort(strdup(argument));
    all->items[all->count] = nullptr;
    gather->after_dashes |= strcmp(argument, "--") == 0;
    gather->open = gather->after_dashes ? nullptr : option_of(argument, strlen(argument));
    return true;
}

static bool gather_file(gatherer *gather, const char *path) {
    FILE *file = fopen(path, "r");
    char *text = or_abort(malloc(LARGEST_FILE + 1)), *rest;
    size_t size = file ? fread(text, 1, LARGEST_FILE, file) : 0;
    const char *fault = !file || ferror(file)   ? strerror(errno)
                        : size == LARGEST_FILE  ? "it is over 64 MiB"
                        : memchr(text, 0, size) ? "it is not UTF-8 text"
                                                : nullptr;
    if (file)
        fclose(file);
    text[size] = 0;
    if (fault) {
        fputs("error: Cannot read arguments from @", stderr);
        for (; *path; path++)
            fputc((unsigned char)*path < ' ' ? '?' : *path, stderr);
        fprintf(stderr, ": %s. Give a file with one argument on each line.\n", fault);
    }
    char *start = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
    for (char *line = strtok_r(start, "\r\n", &rest); line && !fault; line = strtok_r(nullptr, "\r\n", &rest))
        if (line[strspn(line, " \t")])
            gather_one(gather, line, false);
    free(text);
    return !fault;
}

bool arguments_gather(arguments *out, int count, char **given) {
    gatherer gather = {.all = out};
    *out = (arguments){0};
    for (int i = 0; i < count; i++)
        if (!gather_one(&gather, given[i], true))
            return false;
    give_no_value(&gather);
    return true;
}

void arguments_free(arguments *all) {
    for (int i = 0; i < all->count; i++)
        free(all->items[i]);
    free(all->items);
}

bool arguments_have(const arguments *all, const char *flag) {
    for (int i = 0; i < all->count && strcmp(all->items[i], "--") != 0; i++)
        if (strcmp(all->items[i], flag) == 0)
            return true;
    return false;
}

void arguments_apply(const arguments *all, mutastic_request *request) {
    bool after_dashes = false;
    for (int i = 1; i < all->count; i++) {
        char *argument = all->items[i], *equals = strchr(argument, '=');
        if (after_dashes || argument[0] != '-') {
            mutastic_add_operand(request, argument);
        } else if (!(after_dashes = strcmp(argument, "--") == 0)) {
            char *name = or_abort(strndup(argument, strcspn(argument, "=")));
            mutastic_set(request, name + (argument[1] == '-' ? 2 : 0), equals ? equals + 1 : nullptr);
            free(name);
        }
    }
}
