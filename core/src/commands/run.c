/* `mutastic run`: the whole pass. */
#include "commands/commands.h"
#include "commands/conclusion.h"
#include "commands/progress.h"

static void announce(mt_request *request, const mt_selection *selection) {
    size_t to_judge = 0;
    MT_EACH (mutant, selection->project->mutants)
        to_judge += mutant->to_judge;
    cJSON *event = mt_event("run-started");
    mt_text text = {.arena = request->arena};
    mt_put_text(event, "version", MT_VERSION);
    mt_put_text(event, "out", selection->job.options.out);
    mt_put_number(event, "mutants", (double)selection->project->mutants.count);
    mt_put_number(event, "to_judge", (double)to_judge);
    mt_say(&text, MT_PLAIN, "mutastic %s: %s to judge\n", MT_VERSION, mt_count_of(request->arena, to_judge, "mutant"));
    mt_tell(request, event, MT_PROGRESS, &text);
}

static void note_scope(mt_report *report, const mt_selection *selection) {
    mt_put_copy(report->own, "shard", selection->shard);
    if (selection->stale.count)
        mt_put_texts(report->own, "stale", selection->stale);
    MT_EACH (gap, selection->gaps)
        mt_report_add_gap(report->own, *gap);
}

bool mt_run_command(mt_request *request, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_selection *selection = MT_NEW(arena, mt_selection, 1);
    if (!mt_select_job(selection, request, err))
        return false;
    mt_conclusion conclusion = {.out = selection->job.options.out, .baseline = &selection->baseline};
    if (!mt_prepare_conclusion(&conclusion, request, err) || !mt_select_mutants(selection, request, true, err))
        return false;

    mt_judgement judgement = {0};
    mt_run run = {&selection->job, selection->project, &judgement, selection->sources};
    mt_observer observer = mt_observe(request, selection, &run);
    announce(request, selection);
    if (!mt_judge(&judgement, arena, run.job, run.project, &observer, err))
        return false;
    mt_observe_the_rest(&observer);

    mt_report report;
    if (!mt_report_of_run(&report, arena, &run, selection->order, err))
        return false;
    note_scope(&report, selection);
    mt_report_record(&report, arena);
    return mt_conclude(&conclusion, request, &report, err);
}
