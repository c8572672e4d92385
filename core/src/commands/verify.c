/* `mutastic verify`: judges some mutants again, and passes if none of them is missed any more. */
#include "base/files.h"
#include "classfile/names.h"
#include "commands/commands.h"
#include "commands/conclusion.h"
#include "commands/follow_up.h"
#include "commands/judging.h"
#include "commands/run_notes.h"
#include "commands/timings.h"

static bool choose(mt_request *request, const char *name, const char *value, mt_error *err) {
    return mt_choose(&request->choices, request->arena,
                     (mt_choice){mt_option_named(name), MT_FROM_FLAG, "The command", value}, request->current, err);
}

/* The ids alone say which mutants are meant, whatever the build or the environment would select. */
static void forget_selection(mt_choices *choices) {
    size_t kept = 0;
    MT_EACH (choice, *choices)
        if (!mt_among(choice->option->shown.name, "only shard since at operators arid"))
            choices->items[kept++] = *choice;
    choices->count = kept;
}

bool mt_judge_again(mt_report *out, mt_request *request, mt_last_run *last, mt_strings ids, mt_error *err) {
    mt_selection *selection = MT_NEW(request->arena, mt_selection, 1);
    bool has_run = mt_is_file(last->path);
    const char *current = request->current;
    forget_selection(&request->choices);
    if (has_run)
        request->current = last->root;
    if (!choose(request, "only", mt_join(request->arena, ids, ","), err) || !choose(request, "operators", "all", err) ||
        (has_run && !choose(request, "out", last->out, err)) || !mt_recall_project(request, last->out, err) ||
        !mt_select_job(selection, request, err))
        return false;
    request->current = current;
    last->out = selection->job.options.out;
    if (!mt_claim_directory(request->arena, last->out, err) || !mt_judge_selection(out, request, selection, err))
        return false;
    mt_tell_timings(request, &selection->run);
    return true;
}

static void finish(mt_request *request, const mt_view *view, size_t fixed, size_t open) {
    mt_text text = {.arena = request->arena};
    cJSON *event = mt_event("verify-finished");
    request->outcome = view->report->tally.of[MT_NO_VERDICT] ? MUTASTIC_OWN_FAULT
                       : open                                ? MUTASTIC_NOT_PASSED
                                                             : MUTASTIC_PASSED;
    mt_put_flag(event, "passed", !open);
    mt_put_number(event, "exit_code", request->outcome);
    mt_say(&text, open ? MT_RED : MT_GREEN, "%s", open ? "Failed: " : "Passed: ");
    mt_say(&text, MT_PLAIN, "%zu of %s %s or skipped.\n", fixed, mt_count_of(request->arena, fixed + open, "mutant"),
           view->vocabulary == MT_VOCABULARY_CLASSIC ? "killed" : "caught");
    mt_tell(request, event, open ? MT_FAILING_RESULT : MT_RESULT, &text);
}

bool mt_verify_command(mt_request *request, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_strings ids, fixed = {0}, open = {0};
    mt_last_run last;
    mt_report report;
    if (!mt_take_ids(&ids, request, "verify", err) || !mt_locate_last_run(&last, request, err) ||
        !mt_judge_again(&report, request, &last, ids, err))
        return false;
    mt_view view = mt_view_for(request, &report, last.out);
    MT_EACH (row, report.rows) {
        mt_text text = {.arena = arena};
        (mt_chosen_is(request->choices, "format", "concise") ? mt_say_row : mt_say_card)(&text, &view, row);
        mt_tell_mutant(request, "mutant-shown", &view, row, &text);
        if (mt_is_detected(row->result) || row->result == MT_SKIPPED)
            MT_PUSH(arena, fixed, row->id);
        else
            MT_PUSH(arena, open, row->id);
    }
    mt_note_verified(arena, last.out, fixed, open);
    finish(request, &view, fixed.count, open.count);
    return true;
}
