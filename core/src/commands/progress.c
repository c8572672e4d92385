#include "commands/progress.h"

#include "commands/timings.h"

#include <math.h>
#include <string.h>

static const double SECONDS_BETWEEN_EVENTS = 0.1, SECONDS_BETWEEN_LINES = 15, SECONDS_BEFORE_ESTIMATE = 1;

typedef struct {
    mt_request *request;
    mt_selection *selection;
    const mt_run *run;
    bool *announced; /* per mutant */
    const char *phase;
    double phase_started, last_event, last_line;
} watcher;

static const char *activity_of(const char *phase) {
    return strcmp(phase, "weave") == 0    ? "Weaving the mutants in"
           : strcmp(phase, "record") == 0 ? "Running the tests unmutated"
           : strcmp(phase, "judge") == 0  ? "Judging the mutants"
                                          : phase;
}

static cJSON *phase_event(const char *reason, const char *phase) {
    cJSON *event = mt_event(reason);
    mt_put_text(event, "phase", phase);
    return event;
}

static void on_phase(void *context, const char *name, bool finished) {
    watcher *watch = context;
    mt_end_stint(watch->request, finished ? name : "prepare");
    cJSON *event = phase_event(finished ? "phase-finished" : "phase-started", name);
    if (finished) {
        mt_put_number(event, "seconds", round(1000 * (mt_seconds() - watch->phase_started)) / 1000);
    } else {
        mt_put_text(event, "label", activity_of(name));
        watch->phase = mt_strdup(watch->request->arena, name);
        watch->phase_started = mt_seconds();
        watch->last_event = 0;
    }
    mt_tell(watch->request, event, MT_PROGRESS, nullptr);
}

static void say_time_left(mt_text *text, double seconds) {
    if (seconds < 100)
        mt_say(text, MT_PLAIN, ", about %.0f s left", seconds);
    else if (seconds < 6000)
        mt_say(text, MT_PLAIN, ", about %.0f min left", seconds / 60);
    else
        mt_say(text, MT_PLAIN, ", about %.0f h left", seconds / 3600);
}

static void on_progress(void *context, size_t done, size_t total) {
    watcher *watch = context;
    double now = mt_seconds(), spent = now - watch->phase_started;
    if (now - watch->last_event < SECONDS_BETWEEN_EVENTS && done != total)
        return;
    watch->last_event = now;
    mt_text label = {.arena = mt_arena_new()};
    cJSON *event = phase_event("progress", watch->phase);
    mt_put_number(event, "done", (double)done);
    mt_put_number(event, "total", (double)total);
    mt_say(&label, MT_PLAIN, "%s: %zu", activity_of(watch->phase), done);
    if (total)
        mt_say(&label, MT_PLAIN, " of %zu", total);
    /* The dearest mutants come first, so an earlier estimate would be far too high. */
    if (done > total / 10 && done < total && spent >= SECONDS_BEFORE_ESTIMATE) {
        double left = ceil(spent * (double)(total - done) / (double)done);
        mt_put_number(event, "seconds_left", left);
        say_time_left(&label, left);
    }
    mt_put_text(event, "label", label.data);
    bool line_is_due = now - watch->last_line >= SECONDS_BETWEEN_LINES;
    if (line_is_due)
        watch->last_line = now;
    mt_tell(watch->request, event, MT_PROGRESS, line_is_due ? &label : nullptr);
    mt_arena_free(label.arena);
}

static void on_verdict(void *context, size_t index) {
    watcher *watch = context;
    const mt_judgement *judgement = watch->run->judgement;
    const mt_verdict *verdict = &judgement->verdicts[index];
    cJSON *event = mt_mutant_event("mutant-finished", watch->selection, &watch->run->project->mutants.items[index]);
    mt_put_text(event, "status", mt_result_names[mt_result_in(watch->run, index)].status);
    mt_put_text(event, "status_reason", mt_reason_in(watch->run, index));
    cJSON *names = mt_put(event, "tests", cJSON_CreateArray());
    uint32_t catcher = verdict->caught_by;
    mt_indexes tests =
        mt_is_detected(verdict->result) ? (mt_indexes){&catcher, catcher != MT_NO_TEST, 1} : verdict->covered_by;
    MT_EACH (test, tests)
        cJSON_AddItemToArray(names, cJSON_CreateStringReference(judgement->tests.items[*test].name));
    watch->announced[index] = true;
    mt_tell(watch->request, event, MT_PROGRESS, nullptr);
}

static void on_warning(void *context, const char *message) {
    mt_warn(((watcher *)context)->request, message);
}

mt_observer mt_observe(mt_request *request, mt_selection *selection, const mt_run *run) {
    watcher *watch = MT_NEW(request->arena, watcher, 1);
    *watch = (watcher){.request = request,
                       .selection = selection,
                       .run = run,
                       .announced = MT_NEW(request->arena, bool, run->project->mutants.count),
                       .phase = "",
                       .last_line = mt_seconds()};
    return (mt_observer){.context = watch,
                         .phase = on_phase,
                         .progress = on_progress,
                         .verdict = on_verdict,
                         .warning = on_warning,
                         .interrupted = &request->interrupted};
}

void mt_observe_the_rest(const mt_observer *observer) {
    watcher *watch = observer->context;
    for (size_t i = 0; i < watch->run->project->mutants.count; i++)
        if (!watch->announced[i])
            on_verdict(watch, i);
}
