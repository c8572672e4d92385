#include "commands/follow_up.h"

#include "base/files.h"
#include "commands/commands.h"

#include <string.h>

bool mt_is_follow_up(const mt_request *request) {
    return mt_chosen(request->choices, "verify") || mt_chosen(request->choices, "explain") ||
           mt_chosen_switch(request->choices, "next") || mt_chosen(request->choices, "verdicts");
}

bool mt_follow_up(mt_request *request, mt_error *err) {
    bool verifies = mt_chosen(request->choices, "verify"), explains = mt_chosen(request->choices, "explain");
    bool replays = mt_chosen(request->choices, "verdicts");
    if (verifies + explains + replays + mt_chosen_switch(request->choices, "next") > 1)
        return mt_fail(err, MT_BAD_INPUT,
                       "--verify, --explain, --next and --verdicts are separate commands. Give only one.");
    if (replays)
        return mt_replay_command(request, err);
    if (request->operands.count)
        request->current = mt_absolute(request->arena, request->current, request->operands.items[0]);
    request->operands.count = 0;
    return (verifies ? mt_verify_command : explains ? mt_explain_command : mt_next_command)(request, err);
}

bool mt_locate_last_run(mt_last_run *out, mt_request *request, mt_error *err) {
    size_t given = request->choices.count;
    bool ok;
    if (mt_chosen(request->choices, "job") || mt_chosen(request->choices, "classes")) {
        mt_selection selection;
        ok = mt_select_job(&selection, request, err);
        const char *folder = selection.job.options.out;
        if (ok)
            *out = (mt_last_run){selection.job.root, folder, mt_absolute(request->arena, folder, "mutation.json")};
    } else {
        ok = mt_find_last_run(out, request, err);
    }
    /* Those of mutastic.yaml about showing results are wanted; the rest are read again with the job. */
    size_t kept = given;
    for (size_t i = given; i < request->choices.count; i++)
        if (request->choices.items[i].option->group == MT_GROUP_COMMON)
            request->choices.items[kept++] = request->choices.items[i];
    request->choices.count = kept;
    return ok;
}

bool mt_take_ids(mt_strings *out, mt_request *request, const char *command, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_strings given = mt_chosen_list(arena, request->choices, command);
    MT_EACH (operand, request->operands)
        MT_PUSH(arena, given, *operand);
    given = mt_split(arena, mt_join(arena, given, ","), ',');
    request->operands.count = 0;
    *out = (mt_strings){0};
    MT_EACH (id, given) {
        if (!mt_is_mutant_id(*id))
            return mt_fail(err, MT_BAD_INPUT,
                           "'%.200s' is not an id, which is m and 12 hex digits. Take one from `mutastic next` or "
                           "`mutastic list`.",
                           *id);
        if (!mt_strings_have(*out, *id))
            MT_PUSH(arena, *out, *id);
    }
    return out->count ||
           mt_fail(err, MT_BAD_INPUT, "`%s` needs a mutant's id. Take one from `mutastic next`.", command);
}

const mt_row *mt_row_with_id(const mt_report *report, const char *id) {
    MT_EACH (row, report->rows)
        if (strcmp(row->id, id) == 0)
            return row;
    return nullptr;
}

void mt_tell_mutant(mt_request *request, const char *reason, const mt_view *view, const mt_row *row,
                    const mt_text *text) {
    cJSON *event = mt_event(reason);
    mt_put_text(event, "id", row->id);
    mt_put_copy(event, "operator", mt_get(row->json, "mutatorName"));
    mt_put_copy(event, "description", mt_get(row->json, "description"));
    cJSON *location = mt_put(event, "location", cJSON_CreateObject());
    mt_put_text(location, "file", row->file);
    mt_put_number(location, "line", (double)row->line);
    if (mt_get(row->json, "replacement")) {
        mt_put_copy(location, "start", mt_get(mt_get(row->json, "location"), "start"));
        mt_put_copy(location, "end", mt_get(mt_get(row->json, "location"), "end"));
    }
    mt_put_copy(event, "replacement", mt_get(row->json, "replacement"));
    mt_put_copy(event, "module", mt_get(row->own, "module"));
    mt_put_copy(event, "class", mt_get(row->own, "class"));
    mt_put_copy(event, "method", mt_get(row->own, "method"));
    mt_put_copy(event, "status", mt_get(row->json, "status"));
    mt_put_copy(event, "status_reason", mt_get(row->json, "statusReason"));
    mt_put_copy(event, "why", mt_get(row->own, "why"));
    mt_put_texts(event, "tests",
                 mt_tests_of(view, row, mt_is_detected(row->result) ? "killedBy" : "coveredBy", SIZE_MAX));
    mt_tell(request, event, MT_RESULT, text);
}
