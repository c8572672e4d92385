#include "report/formats.h"

#include "base/files.h"

static bool render_json(mt_bytes *out, mt_arena *arena, const mt_format_input *input, mt_error *) {
    *out = mt_bytes_of(mt_json_print(arena, input->view.report->json));
    return true;
}

/* The other commands read mutation.json, so it comes first and is always written. */
static const struct {
    const char *name, *file;
    mt_renderer *render;
} formats[] = {
    {"json", "mutation.json", render_json},
    {"html", "mutation.html", mt_render_html},
    {"xml", "mutations.xml", mt_render_pit_xml},
    {"sarif", "mutation.sarif", mt_render_sarif},
};
enum { FORMAT_COUNT = sizeof formats / sizeof *formats };

bool mt_check_formats(mt_arena *arena, mt_choices choices, mt_error *err) {
    mt_strings valid = {0}, chosen = mt_chosen_list(arena, choices, "report");
    for (size_t i = 0; i < FORMAT_COUNT; i++)
        MT_PUSH(arena, valid, formats[i].name);
    MT_EACH (name, chosen)
        if (!mt_strings_have(valid, *name))
            return mt_fail(err, MT_BAD_INPUT, "%s names the unknown format '%.200s'. %s",
                           mt_choice_of(choices, "report")->place, *name, mt_suggest(arena, *name, valid));
    return true;
}

bool mt_write_formats(cJSON *paths, mt_arena *arena, const mt_format_input *input, mt_choices choices,
                      const char *directory, mt_error *err) {
    mt_strings chosen = mt_chosen_list(arena, choices, "report");
    bool ok = true;
    for (size_t i = 0; ok && i < FORMAT_COUNT; i++) {
        if (i > 0 && chosen.count && !mt_strings_have(chosen, formats[i].name))
            continue;
        const char *path = mt_absolute(arena, directory, formats[i].file);
        mt_arena *scratch = mt_arena_new();
        mt_bytes bytes;
        ok = formats[i].render(&bytes, scratch, input, err) && mt_replace_file(path, bytes, err);
        mt_arena_free(scratch);
        mt_put_text(paths, formats[i].name, path);
    }
    return ok;
}
