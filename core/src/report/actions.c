#include "report/actions.h"

#include "base/files.h"
#include "report/gate.h"
#include "report/misses.h"
#include "report/summary.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ANNOTATIONS = 10, MOST_CARDS = 25, LARGEST_BLOCK = 30000 }; /* a summary may have 1 MiB */

static const char *escaped(mt_arena *arena, const char *text, const char *special) {
    mt_text out = {.arena = arena};
    for (; *text; text++)
        if (strchr(special, *text))
            mt_say(&out, MT_PLAIN, "%%%02X", *text);
        else
            mt_append(&out, text, 1);
    return out.data ? out.data : "";
}

static const char *annotation_of(const mt_view *view, const mt_row *row, const char *workspace) {
    static const char in_message[] = "%\r\n", in_property[] = "%\r\n:,";
    mt_arena *arena = view->arena;
    const cJSON *location = mt_get(row->json, "location"), *start = mt_get(location, "start"),
                *end = mt_get(location, "end");
    const char *root = mt_get_text(view->report->json, "projectRoot", ""), *file = row->file, *columns = "";
    if (workspace && *workspace == '/' && *root == '/') {
        const char *within = mt_relative(arena, mt_absolute(arena, workspace, "."), mt_absolute(arena, root, file));
        file = strncmp(within, "../", 3) == 0 ? file : within;
    }
    if (mt_get(row->json, "replacement") && mt_get_count(end, "line") == row->line)
        columns =
            mt_format(arena, ",col=%zu,endColumn=%zu", mt_get_count(start, "column"), mt_get_count(end, "column"));
    const char *title = mt_format(arena, "%s mutant: %s", mt_result_names[row->result].word[view->vocabulary],
                                  mt_get_text(row->json, "mutatorName", ""));
    const char *message =
        mt_format(arena, "%s\nProve the fix: %s", mt_row_in_words(view, row), mt_command_line(view, "verify", row->id));
    return mt_format(arena, "::warning file=%s,line=%zu,endLine=%zu%s,title=%s::%s", escaped(arena, file, in_property),
                     row->line, mt_get_count(end, "line"), columns, escaped(arena, title, in_property),
                     escaped(arena, message, in_message));
}

mt_strings mt_annotations_of(const mt_view *view, const char *workspace) {
    mt_row_list misses = mt_rank_misses(view->arena, view->report, false);
    mt_strings commands = {0};
    for (size_t i = 0; i < misses.count && i < MOST_ANNOTATIONS; i++)
        MT_PUSH(view->arena, commands, annotation_of(view, misses.items[i], workspace));
    return commands;
}

/* All of the user's text goes inside a fence, longer than any run of backquotes in it, and so stays text. */
static void add_block(mt_strings *markdown, const char *language, const mt_text *text) {
    mt_arena *arena = text->arena;
    char *plain = mt_unstyled(arena, text->data);
    mt_strings lines =
        mt_split(arena, mt_valid_utf8(arena, mt_copy(arena, plain, strnlen(plain, LARGEST_BLOCK))), '\n');
    mt_text fence = {.arena = arena};
    mt_append(&fence, "```", 3);
    while (strstr(plain, fence.data))
        mt_append(&fence, "`", 1);
    MT_EACH (line, lines)
        if (strncmp(*line, "  - ", 4) == 0 || strncmp(*line, "  + ", 4) == 0)
            *line += 2;
    MT_PUSH(arena, *markdown,
            mt_format(arena, "%s%s\n%s\n%s", fence.data, language, mt_join(arena, lines, "\n"), fence.data));
}

static const char *summary_of(const mt_view *view) {
    mt_arena *arena = view->arena;
    mt_row_list misses = mt_rank_misses(arena, view->report, false);
    mt_strings markdown = {0};
    mt_text outcome = {.arena = arena}, totals = {.arena = arena};
    mt_say_outcome(&outcome, view->report, view->vocabulary);
    mt_say_totals(&totals, view->report, view->vocabulary);
    MT_PUSH(arena, markdown, mt_format(arena, "\n## Mutation testing\n\n%s", mt_unstyled(arena, outcome.data)));
    add_block(&markdown, "text", &totals);
    for (size_t i = 0; i < misses.count && i < MOST_CARDS; i++) {
        mt_text card = {.arena = arena};
        mt_say_card(&card, view, misses.items[i]);
        add_block(&markdown, "diff", &card);
    }
    if (misses.count > MOST_CARDS)
        MT_PUSH(arena, markdown,
                mt_format(arena, "… and %zu more, which mutation.html shows.", misses.count - MOST_CARDS));
    return mt_join(arena, markdown, "\n\n");
}

bool mt_append_job_summary(const mt_view *view, const char *path, mt_error *err) {
    const char *summary = summary_of(view);
    FILE *file = fopen(path, "ae");
    bool ok = file && fprintf(file, "%s\n", summary) >= 0;
    ok = file && fclose(file) == 0 && ok;
    return ok || mt_fail(err, MT_BAD_INPUT, "Cannot add the job summary to %s: %s. Check GITHUB_STEP_SUMMARY.", path,
                         strerror(errno));
}
