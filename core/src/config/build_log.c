#include "config/build_log.h"

#include <string.h>

/* Two such parts fit an error's message. */
enum { PART_LINES = 20, PART_BYTES = 2400, LINE_BYTES = 1000 };

static const char *const errors[] = {"[ERROR]", "[FATAL]", "[ant:", "e: ", "error: ", nullptr};
static const char *const accounts[] = {"[ERROR] Failed to execute goal", "* Where:", "* What went wrong:", nullptr};
static const char *const advice[] = {"* Try:",           "USAGE: ",    "usage: mvn", "[ERROR] To see the full stack",
                                     "[ERROR] -> [Help", "BUILD FAIL", nullptr};
static const char *const noise[] = {"\tat ", "\t... ", "FAILURE: Build", nullptr};

static bool starts_with_one_of(const char *line, const char *const *starts) {
    for (; *starts; starts++)
        if (strncmp(line, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

static mt_strings telling_lines(mt_arena *arena, const char *log) {
    mt_strings lines = mt_split(arena, log, '\n'), kept = {0};
    MT_EACH (line, lines) {
        const char *text = *line;
        while (strncmp(text, "\033[0m", 4) == 0)
            text += 4;
        if (starts_with_one_of(text, advice))
            break;
        if (*text && !starts_with_one_of(text, noise))
            MT_PUSH(arena, kept, text);
    }
    return kept;
}

static void show(mt_strings *shown, mt_arena *arena, mt_strings lines, size_t from, size_t to) {
    size_t at = from;
    for (size_t bytes = 0; at < to && at < from + PART_LINES && bytes < PART_BYTES; at++) {
        MT_PUSH(arena, *shown, mt_format(arena, "  %.*s", LINE_BYTES, lines.items[at]));
        bytes += strnlen(lines.items[at], LINE_BYTES);
    }
    if (at < to)
        MT_PUSH(arena, *shown, "  ...");
}

/* Where the last lines before `end` start, as many as show() takes. */
static size_t tail_before(mt_strings lines, size_t end) {
    size_t at = end;
    for (size_t bytes = 0;
         at && end - at < PART_LINES && bytes + strnlen(lines.items[at - 1], LINE_BYTES) < PART_BYTES;)
        bytes += strnlen(lines.items[--at], LINE_BYTES);
    return at;
}

static bool is_error(const char *line) {
    return starts_with_one_of(line, errors) || strstr(line, ": error: ");
}

const char *mt_gist_of_log(mt_arena *arena, const char *log) {
    mt_strings lines = telling_lines(arena, log), shown = {0};
    size_t account = 0, first_error = 0;
    while (account < lines.count && !starts_with_one_of(lines.items[account], accounts))
        account++;
    while (first_error < account && !is_error(lines.items[first_error]))
        first_error++;
    /* Both tools repeat a compiler's errors in their account. */
    bool is_repeated = false;
    for (size_t i = first_error; i < account && i < first_error + 2; i++)
        for (size_t later = account; later < lines.count && later < account + PART_LINES / 2; later++)
            is_repeated |= is_error(lines.items[i]) && strstr(lines.items[later], lines.items[i]);
    if (!is_repeated)
        show(&shown, arena, lines, first_error < account ? first_error : tail_before(lines, account), account);
    show(&shown, arena, lines, account, lines.count);
    return mt_join(arena, shown, "\n");
}
