/* `mutastic list`: the mutants and skips, with no test run. */
#include "commands/commands.h"
#include "commands/selection.h"

static void list_mutant(mt_request *request, mt_selection *selection, const mt_mutant *mutant) {
    cJSON *event = mt_mutant_event("mutant-listed", selection, mutant);
    mt_text text = {.arena = request->arena};
    mt_put_text(event, "descriptor", mutant->descriptor);
    mt_put_flag(event, "logic", mutant->logic);
    mt_put_text(event, "status", mt_result_names[mutant->skip ? MT_SKIPPED : MT_PENDING].status);
    mt_put_text(event, "status_reason", mutant->skip ? mutant->skip_reason : nullptr);
    mt_say(&text, MT_PLAIN, "%s:%u: %s ", mt_source_of(selection->sources, mutant)->name, mutant->line,
           mutant->description);
    mt_say(&text, MT_DIM, "(%s, %s)", mutant->operator_name, mutant->id);
    if (mutant->skip)
        mt_say(&text, MT_YELLOW, " Skipped: %s", mutant->skip_reason);
    mt_tell(request, event, MT_RESULT, &text);
}

bool mt_list_command(mt_request *request, mt_error *err) {
    mt_selection *selection = MT_NEW(request->arena, mt_selection, 1);
    if (!mt_select_job(selection, request, err) || !mt_select_mutants(selection, request, false, err))
        return false;
    if (mt_chosen_is(request->choices, "format", "jsonl")) /* lines for people need no source parsed */
        selection->placements = mt_place_mutants(request->arena, selection->sources, selection->project);
    size_t skipped = 0, count = selection->project->mutants.count;
    MT_EACH (mutant, selection->project->mutants) {
        skipped += mutant->skip != MT_NOT_SKIPPED;
        list_mutant(request, selection, mutant);
    }
    cJSON *event = mt_event("list-finished");
    mt_text text = {.arena = request->arena};
    mt_put_number(event, "mutants", (double)count);
    mt_put_number(event, "skipped", (double)skipped);
    mt_say(&text, MT_PLAIN, "%s, %zu of them skipped\n", mt_count_of(request->arena, count, "mutant"), skipped);
    mt_tell(request, event, MT_PROGRESS, &text);
    return true;
}
