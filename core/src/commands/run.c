/* `mutastic run`: the whole pass. */
#include "commands/commands.h"
#include "commands/conclusion.h"
#include "commands/follow_up.h"
#include "commands/judging.h"
#include "commands/run_notes.h"

static void note_scope(mt_report *report, const mt_selection *selection) {
    mt_put_copy(report->own, "shard", selection->shard);
    if (selection->stale.count)
        mt_put_texts(report->own, "stale", selection->stale);
    MT_EACH (gap, selection->gaps)
        mt_report_add_gap(report->own, *gap);
}

bool mt_run_command(mt_request *request, mt_error *err) {
    if (mt_is_follow_up(request))
        return mt_follow_up(request, err);
    mt_arena *arena = request->arena;
    mt_selection *selection = MT_NEW(arena, mt_selection, 1);
    if (!mt_select_job(selection, request, err))
        return false;
    mt_conclusion conclusion = {
        .out = selection->job.options.out, .baseline = &selection->baseline, .run = &selection->run};
    mt_report report;
    if (!mt_prepare_conclusion(&conclusion, request, err) || !mt_judge_selection(&report, request, selection, err))
        return false;
    mt_note_run(request, conclusion.out);
    note_scope(&report, selection);
    mt_report_record(&report, arena);
    return mt_conclude(&conclusion, request, &report, err);
}
