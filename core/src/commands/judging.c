#include "commands/judging.h"

#include "commands/progress.h"
#include "commands/timings.h"

/* Returns how many are to be judged. */
static size_t announce(mt_request *request, const mt_selection *selection) {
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
    return to_judge;
}

static void tell_of_reuse(mt_request *request, const mt_run *run) {
    const mt_judgement *judgement = run->judgement;
    size_t reused = 0, judged = 0;
    for (size_t mutant = 0; mutant < run->project->mutants.count; mutant++) {
        judged += run->project->mutants.items[mutant].to_judge;
        reused += judgement->verdicts[mutant].is_reused;
    }
    if (!reused && !judgement->no_reuse)
        return;
    cJSON *event = mt_event("reuse");
    mt_text text = {.arena = request->arena};
    mt_put_number(event, "reused", (double)reused);
    mt_put_text(event, "cause", judgement->no_reuse);
    mt_say(&text, MT_PLAIN, "Reused %zu of %s%s%s.\n", reused, mt_count_of(request->arena, judged, "verdict"),
           judgement->no_reuse ? ": " : "", judgement->no_reuse ? judgement->no_reuse : "");
    mt_tell(request, event, MT_PROGRESS, &text);
}

bool mt_judge_selection(mt_report *out, mt_request *request, mt_selection *selection, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_end_stint(request, "job");
    if (!mt_select_mutants(selection, request, true, err))
        return false;
    mt_end_stint(request, "read");
    selection->placements = mt_place_mutants(arena, selection->sources, selection->project);
    mt_end_stint(request, "place");
    mt_judgement *judgement = MT_NEW(arena, mt_judgement, 1);
    mt_run *run = &selection->run;
    *run = (mt_run){&selection->job, selection->project, judgement, selection->sources, selection->placements};
    mt_observer observer = mt_observe(request, selection, run);
    /* A run of everything still says whether the tests pass. */
    if (!announce(request, selection) && selection->gaps.count)
        judgement->verdicts = MT_NEW(arena, mt_verdict, selection->project->mutants.count);
    else if (!mt_judge(judgement, arena, run->job, run->project, &observer, err))
        return false;
    mt_observe_the_rest(&observer);
    tell_of_reuse(request, run);
    mt_end_stint(request, "prepare");
    return mt_report_of_run(out, arena, run, selection->order, err);
}
