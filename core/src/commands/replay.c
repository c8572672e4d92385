/* `mutastic run --verdicts`: concludes verdicts that a build cache kept, as if the job had just been judged. */
#include "commands/commands.h"
#include "commands/conclusion.h"
#include "commands/run_notes.h"
#include "commands/selection.h"
#include "report/gate.h"
#include "report/merge.h"

bool mt_replay_command(mt_request *request, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_selection selection;
    mt_report kept, report;
    if (!mt_select_job(&selection, request, err) ||
        !mt_report_read(&kept, arena, mt_chosen(request->choices, "verdicts"), err))
        return false;
    /* They may come from another checkout, and from a run that was held to less. */
    mt_put_text(kept.json, "projectRoot", selection.job.root);
    mt_forget_gate(&kept);
    mt_conclusion conclusion = {.out = selection.job.options.out, .baseline = &selection.baseline};
    if (!mt_report_merge(&report, arena, &kept, 1, err) || !mt_prepare_conclusion(&conclusion, request, err))
        return false;
    mt_note_run(request, conclusion.out);
    mt_report_record(&report, arena);
    return mt_conclude(&conclusion, request, &report, err);
}
