#include "commands/selection.h"

#include "commands/lines.h"
#include "commands/shard.h"
#include "commands/unmatched.h"
#include "config/load.h"
#include "mutants/operators/operator.h"
#include "report/of_run.h"

#include <string.h>

static bool check_ids(mt_request *request, mt_error *err) {
    mt_strings ids = mt_chosen_list(request->arena, request->choices, "only");
    MT_EACH (id, ids)
        if (!mt_is_mutant_id(*id))
            return mt_fail(err, MT_BAD_INPUT,
                           "%s names '%.200s', which is not m and 12 hex digits. Take an id from `mutastic list`.",
                           mt_choice_of(request->choices, "only")->place, *id);
    return true;
}

/* Here, because only the choice knows where the name was written. */
static bool check_operators(mt_request *request, mt_error *err) {
    MT_EACH (choice, request->choices)
        if (strcmp(choice->option->shown.name, "operators") == 0 &&
            !mt_choose_operators(&(uint64_t){0}, request->arena, choice->value, err))
            return mt_fail(err, err->status, "%s: %s", choice->place, mt_strdup(request->arena, err->message));
    return true;
}

static void announce_build(void *context, const char *tool) {
    mt_request *request = context;
    mt_text text = {.arena = request->arena};
    cJSON *event = mt_event("build-asked");
    mt_put_text(event, "tool", tool);
    mt_say(&text, MT_PLAIN, "Asking %s to compile and describe the tests\n", tool);
    mt_tell(request, event, MT_PROGRESS, &text);
}

bool mt_select_job(mt_selection *out, mt_request *request, mt_error *err) {
    mt_job_source source = {.home = request->home,
                            .current = request->current,
                            .project = request->operands.count ? request->operands.items[0] : nullptr,
                            .choices = &request->choices,
                            .build_watcher = {announce_build, request, &request->interrupted}};
    *out = (mt_selection){0};
    /* Flags are checked before the build is asked, which is slow; mutastic.yaml is known only after it. */
    if (!check_ids(request, err) || !mt_lines_check(out, request, err) || !check_operators(request, err) ||
        !mt_shard_read(&out->shard, request->arena, request->choices, err) ||
        !mt_job_load(&out->job, request->arena, &source, err) || !check_operators(request, err) ||
        !mt_list_read(&out->baseline, request->arena, out->job.root, MT_BASELINE, err))
        return false;
    MT_EACH (warning, source.warnings)
        mt_warn(request, *warning);
    if (out->job.options.only.count)
        MT_PUSH(request->arena, out->gaps, "it is limited by --only");
    out->sources = mt_sources_new(request->arena, &out->job);
    return mt_go_on(request, err);
}

static void apply_ignores(mt_selection *selection, mt_arena *arena) {
    MT_EACH (mutant, selection->project->mutants) {
        const mt_listed_mutant *ignore = mt_listed_find(selection->job.ignores, mutant->id);
        if (!ignore || mutant->demanded || mutant->skip == MT_SKIP_USER)
            continue;
        mutant->skip = MT_SKIP_USER;
        mutant->skip_rule = "ignore";
        mutant->skip_reason = mt_format(arena, "user: ignore: %s", ignore->reason);
        mutant->to_judge = false;
    }
}

static void release_project(void *project) {
    mt_project_free(project);
}

bool mt_select_mutants(mt_selection *selection, mt_request *request, bool with_tests, mt_error *err) {
    mt_arena *arena = request->arena;
    const mt_options *options = &selection->job.options;
    if (!mt_project_load(&selection->project, &selection->job, with_tests, err))
        return false;
    mt_arena_defer(arena, release_project, selection->project);
    mt_index *ids = mt_index_new(arena);
    MT_EACH (mutant, selection->project->mutants)
        mt_index_put(ids, mutant->id, mutant);
    MT_EACH (id, options->only)
        if (!mt_index_get(ids, *id))
            return mt_fail(err, MT_BAD_INPUT,
                           "No mutant has the id %s: its code has changed, or its operator or class is left out. "
                           "Take an id from `mutastic list`.",
                           *id);
    apply_ignores(selection, arena);
    mt_warn_of_unmatched_globs(selection, request, with_tests);
    if (!selection->gaps.count)
        mt_warn_of_unmatched_entries(selection, request, ids);
    if (!mt_lines_apply(selection, request, err))
        return false;
    if (selection->shard)
        mt_shard_apply(selection, arena);
    return mt_go_on(request, err);
}

cJSON *mt_mutant_event(const char *reason, mt_selection *selection, const mt_mutant *mutant) {
    cJSON *event = mt_event(reason);
    mt_put_text(event, "id", mutant->id);
    mt_put_text(event, "operator", mutant->operator_name);
    const mt_placement *placement =
        selection->placements ? &selection->placements[mutant - selection->project->mutants.items] : nullptr;
    mt_put_text(event, "description", placement ? placement->description : mutant->description);
    cJSON *location = mt_put(event, "location", cJSON_CreateObject());
    mt_put_text(location, "file", mt_source_of(selection->sources, mutant)->name);
    mt_put_number(location, "line", placement && mutant->line ? placement->start.line : mutant->line);
    if (placement && placement->replacement) {
        mt_put_span(location, placement);
        mt_put_text(event, "replacement", placement->replacement);
    }
    mt_put_text(event, "module", selection->job.modules.items[mutant->module].name);
    mt_put_text(event, "class", mutant->class_name);
    mt_put_text(event, "method", mutant->method);
    return event;
}
