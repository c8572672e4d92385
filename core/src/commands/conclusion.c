#include "commands/conclusion.h"

#include "base/files.h"
#include "base/lock.h"
#include "commands/last_run.h"
#include "commands/timings.h"
#include "report/actions.h"
#include "report/formats.h"
#include "report/gate.h"
#include "report/junit_xml.h"
#include "report/misses.h"
#include "report/summary.h"
#include "score/record.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool mt_claim_directory(mt_arena *arena, const char *out, mt_error *err) {
    const char *trial = mt_absolute(arena, out, ".writable");
    if (!mt_make_directories(out, err))
        return false;
    if (!mt_lock_directory(arena, out, false))
        return mt_fail(err, MT_BAD_INPUT, "Another mutastic is at work in %s. Wait for it, or choose another --out.",
                       out);
    bool ok = mt_write_file(trial, mt_bytes_of("\n"), err);
    remove(trial);
    return ok;
}

static void read_previous(mt_conclusion *conclusion, mt_request *request) {
    const char *path = mt_chosen(request->choices, "previous");
    mt_error err;
    if (!path)
        return;
    if (mt_report_read_tree(&conclusion->previous, request->arena, path, &err) &&
        mt_report_check_record(conclusion->previous, path, &err)) {
        mt_put(conclusion->previous, "files", nullptr); /* the bulk of it, and of no use here */
        return;
    }
    conclusion->previous = nullptr;
    mt_warn(request,
            mt_format(request->arena, "The best results start again from this run, since --previous is of no use. %s",
                      err.message));
}

bool mt_prepare_conclusion(mt_conclusion *conclusion, mt_request *request, mt_error *err) {
    if (mt_chosen_switch(request->choices, "fail-on-new") && !conclusion->baseline->text)
        return mt_fail(
            err, MT_BAD_INPUT,
            "%s needs %s, which does not exist. Run once with --fail-on-new=false, then run `mutastic baseline`.",
            mt_choice_of(request->choices, "fail-on-new")->place, conclusion->baseline->path);
    if (!mt_check_formats(request->arena, request->choices, err) ||
        !mt_claim_directory(request->arena, conclusion->out, err))
        return false;
    read_previous(conclusion, request);
    return true;
}

static mt_text summary_of(mt_request *request, const mt_view *view, const cJSON *paths) {
    mt_text text = {.arena = request->arena};
    if (mt_chosen_is(request->choices, "format", "concise"))
        mt_say_every_miss(&text, view);
    else
        mt_say_misses(&text, view);
    mt_say_totals(&text, view->report, view->vocabulary);
    const char *path = mt_get_text(paths, "html", mt_get_text(paths, "json", ""));
    const char *nearby = mt_relative(request->arena, request->current, path);
    mt_say(&text, MT_DIM, "Report: %s\n", nearby[0] == '.' && nearby[1] == '.' ? path : nearby);
    return text;
}

/* A shard leaves this to the merge. */
static void tell_github_actions(mt_request *request, const mt_view *view) {
    const char *on_actions = mt_getenv("GITHUB_ACTIONS"), *summary = mt_getenv("GITHUB_STEP_SUMMARY");
    if (!on_actions || strcmp(on_actions, "true") != 0 || mt_get(view->report->own, "shard"))
        return;
    mt_strings commands = mt_annotations_of(view, mt_getenv("GITHUB_WORKSPACE"));
    MT_EACH (command, commands) {
        mt_text text = {.arena = request->arena};
        mt_say(&text, MT_PLAIN, "%s", *command);
        mt_tell(request, mt_event("annotation"), MT_RESULT, &text);
    }
    mt_error err;
    if (summary && !mt_append_job_summary(view, summary, &err))
        mt_warn(request, err.message);
}

static cJSON *finished_event(const mt_request *request, const mt_report *report, const cJSON *paths) {
    static const char *const from_record[] = {"counts", "score", "logic_score", "complete"};
    cJSON *event = mt_event("run-finished");
    for (size_t i = 0; i < sizeof from_record / sizeof *from_record; i++)
        mt_put_copy(event, from_record[i], mt_get(report->json, from_record[i]));
    mt_put_number(event, "threshold", mt_report_threshold(report));
    mt_put_flag(event, "passed", mt_report_passed(report));
    mt_put_number(event, "exit_code", request->outcome);
    mt_put_copy(event, "reports", paths);
    mt_put_number(event, "seconds", round(1000 * (mt_seconds() - request->started)) / 1000);
    return event;
}

static bool check_verdicts(const mt_report *report, mt_arena *arena, mt_error *err) {
    MT_EACH (row, report->rows)
        if (row->result == MT_NO_VERDICT)
            return mt_fail(err, MT_OWN_FAULT,
                           "The run is incomplete: the test JVM kept dying with %s at %s, which has no verdict. Its "
                           "last output:\n%.6000s\n"
                           "Try it alone with `--only %s --isolate`, and report this as a bug in mutastic.",
                           row->id, mt_row_place(arena, row), mt_get_text(row->json, "statusReason", "(none)"),
                           row->id);
    return true;
}

bool mt_conclude(const mt_conclusion *conclusion, mt_request *request, mt_report *report, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_format_input input = {mt_view_for(request, report, conclusion->out), request->home};
    cJSON *paths = mt_json_own(arena, cJSON_CreateObject());
    if (!conclusion->keeps_best || conclusion->previous)
        mt_carry_best(report->json, conclusion->previous);
    if (mt_chosen_switch(request->choices, "fail-on-new"))
        mt_mark_new_misses(report, conclusion->baseline->entries);
    mt_gate(report, request->choices);
    if (!mt_go_on(request, err) || !mt_write_formats(paths, arena, &input, request->choices, conclusion->out, err))
        return false;

    bool passed = mt_report_passed(report);
    mt_text summary = summary_of(request, &input.view, paths), outcome = {.arena = arena};
    mt_say_outcome(&outcome, report, input.view.vocabulary);
    const char *junit_xml = mt_chosen(request->choices, "junit-xml");
    if (junit_xml && !mt_write_junit_xml(junit_xml, passed ? MT_JUNIT_PASS : MT_JUNIT_FAILURE, outcome.data,
                                         summary.data, mt_seconds() - request->started, err))
        return false;
    request->outcome = passed                            ? MUTASTIC_PASSED
                       : report->tally.of[MT_NO_VERDICT] ? MUTASTIC_OWN_FAULT
                                                         : MUTASTIC_NOT_PASSED;
    if (conclusion->run)
        mt_tell_timings(request, conclusion->run);
    tell_github_actions(request, &input.view);
    mt_tell(request, mt_event("summary"), MT_RESULT, &summary);
    mt_tell(request, finished_event(request, report, paths), passed ? MT_RESULT : MT_FAILING_RESULT, &outcome);
    return check_verdicts(report, arena, err);
}
