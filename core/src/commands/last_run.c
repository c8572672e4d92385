#include "commands/last_run.h"

#include "base/files.h"
#include "commands/commands.h"
#include "config/config_file.h"

#include <string.h>

static const char *out_with_report(mt_arena *arena, const char *directory) {
    const char *of_maven = mt_absolute(arena, directory, "target/mutastic"),
               *other = mt_absolute(arena, directory, "build/mutastic");
    double maven_time = mt_modified(mt_absolute(arena, of_maven, "mutation.json"));
    double other_time = mt_modified(mt_absolute(arena, other, "mutation.json"));
    return maven_time > other_time ? of_maven : other_time > 0 ? other : nullptr;
}

static bool is_top(mt_arena *arena, const char *directory) {
    return strcmp(directory, "/") == 0 || mt_modified(mt_absolute(arena, directory, ".git")) > 0;
}

bool mt_find_last_run(mt_last_run *out, mt_request *request, mt_error *err) {
    mt_arena *arena = request->arena;
    const char *current = request->current, *config_path;
    mt_config config;
    if (!mt_config_find(&config_path, arena, request->choices, current, current, err) ||
        !mt_config_read(&config, arena, config_path, err))
        return false;
    MT_EACH (choice, config.choices)
        MT_PUSH(arena, request->choices, *choice);
    *out = (mt_last_run){.root = current, .out = mt_chosen(request->choices, "out")};
    for (const char *directory = current; !out->out; directory = mt_absolute(arena, directory, "..")) {
        if ((out->out = out_with_report(arena, directory)))
            out->root = directory;
        else if (is_top(arena, directory))
            out->out =
                mt_absolute(arena, current,
                            mt_is_file(mt_absolute(arena, current, "pom.xml")) ? "target/mutastic" : "build/mutastic");
    }
    out->path = mt_absolute(arena, out->out, "mutation.json");
    return true;
}

bool mt_read_last_run(mt_report *out, mt_last_run *last, mt_request *request, mt_error *err) {
    if (!mt_is_file(last->path))
        return mt_fail(err, MT_BAD_INPUT, "There is no report at %s. Run `mutastic run` first, or give its --out.",
                       last->path);
    if (!mt_report_read(out, request->arena, last->path, err))
        return false;
    /* A report that was copied here from elsewhere does not lead back there. */
    const char *named = mt_absolute(request->arena, last->root, mt_get_text(out->json, "projectRoot", "."));
    bool holds_us = strncmp(mt_relative(request->arena, named, request->current), "..", 2) != 0;
    bool holds_report = strncmp(mt_relative(request->arena, named, last->path), "..", 2) != 0;
    if (mt_chosen(request->choices, "out") && (holds_us || holds_report))
        last->root = named;
    return true;
}

static const char *shell_word(mt_arena *arena, const char *text) {
    static const char harmless[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
    if (!text[strspn(text, harmless)])
        return text;
    mt_text word = {.arena = arena};
    for (; *text; text++)
        mt_append(&word, *text == '\'' ? "'\\''" : text, *text == '\'' ? 4 : 1);
    return mt_format(arena, "'%s'", word.data);
}

mt_view mt_view_for(const mt_request *request, const mt_report *report, const char *out) {
    mt_arena *arena = request->arena;
    mt_view view = mt_view_of(arena, report, mt_vocabulary_of(request));
    const char *nearby = mt_relative(arena, request->current, out), *below = nearby;
    while (strncmp(below, "../", 3) == 0)
        below += 3;
    view.bridge = mt_chosen(request->choices, "bridge");
    view.bazel_test = mt_getenv("TEST_SRCDIR") ? mt_getenv("TEST_TARGET") : nullptr;
    view.is_merged = request->command->act == mt_report_command && request->operands.count;
    if (!view.bridge && strcmp(below, "target/mutastic") != 0 && strcmp(below, "build/mutastic") != 0)
        view.options = mt_format(arena, " --out=%s", shell_word(arena, below != nearby ? out : *nearby ? nearby : "."));
    return view;
}

mt_listed_mutant mt_listed_row(mt_arena *arena, const mt_last_run *last, const mt_row *row) {
    return (mt_listed_mutant){.id = row->id,
                              .member = mt_row_member(arena, row),
                              .file = mt_is_file(mt_absolute(arena, last->root, row->file)) ? row->file : nullptr,
                              .operator_name = mt_get_text(row->json, "mutatorName", nullptr),
                              .description = mt_get_text(row->json, "description", nullptr)};
}

void mt_announce_edit(mt_request *request, const char *path, size_t added, size_t removed, const mt_text *text) {
    cJSON *event = mt_event("file-edited");
    mt_put_text(event, "path", path);
    mt_put_number(event, "added", (double)added);
    mt_put_number(event, "removed", (double)removed);
    mt_tell(request, event, MT_RESULT, text);
}
