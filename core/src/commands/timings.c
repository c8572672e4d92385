#include "commands/timings.h"

#include "base/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 10 };

typedef struct {
    const char *key, *label;
    double seconds;
} item;
typedef MT_LIST(item) items;

void mt_end_stint(mt_request *request, const char *name) {
    double seconds = mt_seconds() - request->started;
    MT_EACH (stint, request->stints)
        seconds -= stint->seconds;
    MT_PUSH(request->arena, request->stints, (mt_stint){name, seconds});
}

static items of_the_clock(const mt_request *request) {
    static const item stages[] = {{"job", "getting the job", 0},
                                  {"read", "reading classes and finding mutants", 0},
                                  {"place", "placing them in the sources", 0},
                                  {"weave", "weaving", 0},
                                  {"record", "recording", 0},
                                  {"judge", "judging", 0},
                                  {"prepare", "the cache, and ending JVMs", 0},
                                  {"report", "reports", 0}};
    items all = {0};
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        item stage = stages[i];
        MT_EACH (stint, request->stints)
            stage.seconds += strcmp(stint->name, stage.key) == 0 ? stint->seconds : 0;
        MT_PUSH(request->arena, all, stage);
    }
    return all;
}

static items of_the_workers(mt_arena *arena, const mt_timings *timings) {
    static const item activities[MT_ACTIVITIES] = {
        [MT_STARTING] = {"start", "starting JVMs", 0},
        [MT_FINDING_TESTS] = {"discovery", "finding the tests", 0},
        [MT_RECORDING] = {"record", "recording", 0},
        [MT_WARMING_UP] = {"warm_up", "warming up new workers", 0},
        [MT_TESTING] = {"tests", "tests with a mutant on", 0},
        [MT_GUARDING] = {"guards", "confirming catches", 0},
        [MT_TESTING_AFRESH] = {"fresh", "tests in a fresh JVM or class loader", 0},
        [MT_TIMING_OUT] = {"time_outs", "loops and time-outs", 0},
        [MT_WAITING] = {"waiting", "waiting for another worker", 0}};
    items all = {0};
    item idle = {"idle", "idle", timings->available};
    for (size_t i = 0; i < MT_ACTIVITIES; i++) {
        item activity = activities[i];
        activity.seconds = (double)timings->microseconds[i] / 1e6;
        idle.seconds = fmax(0, idle.seconds - activity.seconds);
        MT_PUSH(arena, all, activity);
    }
    MT_PUSH(arena, all, idle);
    return all;
}

static items of_the_floor(mt_arena *arena, const mt_timings *timings) {
    items all = {0};
    MT_PUSH(arena, all, (item){"suite", "the suite", timings->floor_of_suite});
    MT_PUSH(arena, all, (item){"catches", "the test that caught each mutant", timings->floor_of_catches});
    MT_PUSH(arena, all, (item){"misses", "the tests that each missed mutant changes", timings->floor_of_misses});
    return all;
}

static int dearest_first(const void *left, const void *right) {
    const item *a = left, *b = right;
    return (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

static items dearest(items all) {
    if (all.count)
        qsort(all.items, all.count, sizeof(item), dearest_first);
    all.count = all.count < MOST_NAMED ? all.count : MOST_NAMED;
    return all;
}

static items of_the_tests(mt_arena *arena, const mt_judgement *judgement) {
    items all = {0};
    MT_EACH (test, judgement->tests)
        if (test->spent > 0)
            MT_PUSH(
                arena, all,
                (item){test->name, mt_format(arena, "%s, %.3f s unmutated", test->name, test->seconds), test->spent});
    return dearest(all);
}

static items of_the_mutants(mt_arena *arena, const mt_run *run, mt_vocabulary vocabulary) {
    items all = {0};
    MT_EACH (mutant, run->project->mutants) {
        const mt_verdict *verdict = &run->judgement->verdicts[mutant - run->project->mutants.items];
        if (verdict->spent > 0)
            MT_PUSH(
                arena, all,
                (item){mutant->id,
                       mt_format(arena, "%s %s:%u %s, %s%s%s", mutant->id, mt_base_name(mutant->source_file),
                                 mutant->line, mutant->operator_name, mt_result_names[verdict->result].word[vocabulary],
                                 verdict->fresh_jvm ? ", in a fresh JVM: " : "",
                                 verdict->fresh_jvm ? verdict->fresh_jvm : ""),
                       verdict->spent});
    }
    return dearest(all);
}

static void add_section(cJSON *event, mt_text *text, const char *key, const char *heading, items section) {
    cJSON *list = mt_put(event, key, cJSON_CreateArray());
    if (section.count)
        mt_say(text, MT_BOLD, "%s\n", heading);
    MT_EACH (each, section) {
        cJSON *json = mt_add_object(list);
        mt_put_text(json, "name", each->key);
        mt_put_number(json, "seconds", round(1000 * each->seconds) / 1000);
        mt_say(text, MT_PLAIN, "%8.2f s  %s\n", each->seconds, each->label);
    }
}

void mt_tell_timings(mt_request *request, const mt_run *run) {
    if (!mt_chosen_switch(request->choices, "timings"))
        return;
    mt_end_stint(request, "report");
    mt_arena *arena = request->arena;
    cJSON *event = mt_event("timings");
    mt_text text = {.arena = arena};
    add_section(event, &text, "clock", "On the clock", of_the_clock(request));
    add_section(event, &text, "workers", "The workers' time, added up",
                of_the_workers(arena, &run->judgement->timings));
    add_section(event, &text, "floor", "The floor: the tests that had to run, once each at their best pace",
                of_the_floor(arena, &run->judgement->timings));
    add_section(event, &text, "tests", "The tests that cost most in judging", of_the_tests(arena, run->judgement));
    add_section(event, &text, "mutants", "The mutants that cost most",
                of_the_mutants(arena, run, mt_vocabulary_of(request)));
    mt_say(&text, MT_PLAIN, "\n");
    mt_tell(request, event, MT_RESULT, &text);
}
