#include "commands/run_notes.h"

#include "base/files.h"
#include "classfile/names.h"

enum { LARGEST_NOTES = 16 << 20 };

static const char *path_in(mt_arena *arena, const char *out) {
    return mt_absolute(arena, out, ".last-run.json");
}

static cJSON *empty_notes(mt_arena *arena, const char *out) {
    cJSON *notes = mt_json_own(arena, cJSON_CreateObject());
    mt_put_text(notes, "out", out);
    return notes;
}

static cJSON *read_notes(mt_arena *arena, const char *out) {
    mt_bytes bytes;
    cJSON *notes;
    mt_error unused;
    bool is_ours = mt_read_file(&bytes, arena, path_in(arena, out), LARGEST_NOTES, &unused) &&
                   mt_json_parse(&notes, arena, bytes, "", "", &unused) &&
                   mt_same(mt_get_text(notes, "out", nullptr), out);
    return is_ours ? notes : empty_notes(arena, out);
}

/* They only save typing, so a failure is not worth the run. */
static void write_notes(mt_arena *arena, const char *out, const cJSON *notes) {
    mt_replace_file(path_in(arena, out), mt_bytes_of(mt_json_print(arena, notes)), &(mt_error){0});
}

static bool describes_project(const mt_choice *choice) {
    const char *name = choice->option->shown.name;
    return choice->origin == MT_FROM_FLAG &&
           (choice->option->group & (MT_GROUP_JOB | MT_GROUP_TESTS) || mt_same(name, "config")) &&
           !mt_among(name, "isolate no-cache timings");
}

void mt_note_run(mt_request *request, const char *out) {
    cJSON *notes = empty_notes(request->arena, out);
    /* A bridge's job is gone by the next command, and the build can be asked again. */
    if (!mt_chosen(request->choices, "bridge")) {
        mt_put_text(notes, "current", request->current);
        mt_put_texts(notes, "operands", request->operands);
        cJSON *flags = mt_put(notes, "flags", cJSON_CreateArray());
        MT_EACH (choice, request->choices)
            if (describes_project(choice)) {
                cJSON *flag = mt_add_object(flags);
                mt_put_text(flag, "name", choice->option->shown.name);
                mt_put_text(flag, "value", choice->value);
            }
    }
    write_notes(request->arena, out, notes);
}

bool mt_recall_project(mt_request *request, const char *out, mt_error *err) {
    MT_EACH (choice, request->choices)
        if (mt_among(choice->option->shown.name, "job classes"))
            return true;
    const cJSON *notes = read_notes(request->arena, out), *flags = mt_get(notes, "flags");
    mt_choices given = request->choices;
    if (!flags)
        return true;
    request->current = mt_get_text(notes, "current", request->current);
    request->operands = mt_get_texts(request->arena, notes, "operands");
    MT_EACH_JSON (flag, flags) {
        const mt_option *option = mt_option_named(mt_get_text(flag, "name", ""));
        if (!option || mt_choice_of(given, option->shown.name))
            continue;
        mt_choice choice = {option, MT_FROM_FLAG, mt_format(request->arena, "The last run's --%s", option->shown.name),
                            mt_get_text(flag, "value", "")};
        if (!mt_choose(&request->choices, request->arena, choice, request->current, err))
            return false;
    }
    return true;
}

void mt_note_verified(mt_arena *arena, const char *out, mt_strings fixed, mt_strings still_missed) {
    cJSON *notes = read_notes(arena, out);
    mt_strings earlier = mt_get_texts(arena, notes, "verified");
    MT_EACH (id, earlier)
        if (!mt_strings_have(fixed, *id) && !mt_strings_have(still_missed, *id))
            MT_PUSH(arena, fixed, *id);
    mt_put_texts(notes, "verified", fixed);
    write_notes(arena, out, notes);
}

mt_strings mt_verified_ids(mt_arena *arena, const char *out) {
    return mt_get_texts(arena, read_notes(arena, out), "verified");
}
