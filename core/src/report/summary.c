#include "report/summary.h"

#include "base/index.h"
#include "score/record.h"

#include <string.h>

enum { MOST_FLAKY_NAMED = 5 };

typedef struct {
    const char *name;
    mt_tally tally;
} group;

typedef struct {
    mt_arena *arena;
    mt_index *by_name;
    MT_LIST(group *) all;
    int widest_name;
} groups;

static mt_tally *tally_of(groups *known, const char *name) {
    group *found = mt_index_get(known->by_name, name);
    if (!found) {
        found = MT_NEW(known->arena, group, 1);
        found->name = name;
        mt_index_put(known->by_name, name, found);
        MT_PUSH(known->arena, known->all, found);
        if ((int)strlen(name) > known->widest_name)
            known->widest_name = (int)strlen(name);
    }
    return &found->tally;
}

void mt_say_counts(mt_text *text, const mt_tally *tally, mt_vocabulary vocabulary) {
    for (int result = MT_CAUGHT; result < MT_RESULT_COUNT; result++) {
        const mt_result_name *name = &mt_result_names[result];
        if (result != MT_NO_VERDICT || tally->of[result])
            mt_say(text, tally->of[result] ? name->style : MT_DIM, "%s%s%s%zu %s", result == MT_CAUGHT ? "" : "   ",
                   name->symbol, *name->symbol ? " " : "", tally->of[result], name->word[vocabulary]);
    }
}

static void say_modules(mt_text *text, const mt_report *report, mt_vocabulary vocabulary) {
    groups modules = {.arena = text->arena, .by_name = mt_index_new(text->arena)};
    mt_strings names = mt_get_texts(text->arena, report->own, "modules");
    MT_EACH (name, names)
        tally_of(&modules, *name);
    if (modules.all.count < 2)
        return;
    MT_EACH (row, report->rows)
        mt_tally_add(tally_of(&modules, mt_get_text(row->own, "module", "")), row->result, false);
    MT_EACH (each, modules.all) {
        const mt_tally *tally = &(*each)->tally;
        mt_say(text, MT_PLAIN, "%-*s  ", modules.widest_name, (*each)->name);
        if (!mt_scored(tally)) {
            mt_say(text, MT_DIM, "no mutants to score\n");
            continue;
        }
        mt_say(text, MT_PLAIN, "%5s%%   ", mt_score_text(text->arena, tally, 0));
        mt_say_counts(text, tally, vocabulary);
        mt_say(text, MT_PLAIN, "\n");
    }
    mt_say(text, MT_PLAIN, "\n");
}

static void say_audit(mt_text *text, const mt_report *report, mt_vocabulary vocabulary) {
    groups rules = {.arena = text->arena, .by_name = mt_index_new(text->arena)};
    MT_EACH (row, report->rows) {
        mt_result audited;
        if (mt_result_of_status(&audited, mt_get_text(row->own, "audit", "")))
            mt_tally_add(tally_of(&rules, mt_get_text(row->own, "skipRule", "")), audited, false);
    }
    if (!rules.all.count)
        return;
    mt_say(text, MT_BOLD, "Audit of the arid rules, outside the score\n");
    MT_EACH (rule, rules.all)
        mt_say(text, MT_PLAIN, "  %-*s  %zu of %zu %s\n", rules.widest_name, (*rule)->name,
               mt_detected(&(*rule)->tally), mt_scored(&(*rule)->tally),
               vocabulary == MT_VOCABULARY_CLASSIC ? "killed" : "caught");
    mt_say(text, MT_PLAIN, "\n");
}

static void say_flaky_tests(mt_text *text, const mt_report *report) {
    const cJSON *files = mt_get(report->json, "testFiles");
    size_t count = 0;
    MT_EACH_JSON (file, files) {
        const cJSON *tests = mt_get(file, "tests");
        MT_EACH_JSON (test, tests)
            if (mt_get_flag(mt_get(test, "mutastic"), "flaky", false) && count++ < MOST_FLAKY_NAMED)
                mt_say(text, MT_YELLOW, "Flaky, so it judged nothing: %s\n", mt_get_text(test, "name", ""));
    }
    if (count > MOST_FLAKY_NAMED)
        mt_say(text, MT_YELLOW, "… and %zu more, marked flaky in mutation.json.\n", count - MOST_FLAKY_NAMED);
}

static void say_fresh_jvms(mt_text *text, const mt_report *report) {
    size_t count = 0;
    MT_EACH (row, report->rows)
        count += mt_get(row->own, "freshJvm") != nullptr;
    if (count)
        mt_say(text, MT_PLAIN, "%s needed a fresh JVM.\n", mt_count_of(text->arena, count, "mutant"));
}

static void say_best(mt_text *text, const mt_report *report) {
    const cJSON *best = mt_mark_of(report->json, MT_SCORE);
    if (!best || !mt_record_is_usable(report->json))
        return;
    int tenths = mt_record_tenths(best, MT_SCORE);
    if (tenths > mt_record_tenths(report->json, MT_SCORE))
        mt_say(text, MT_PLAIN, "The best score so far is %d.%d%%, of %.10s.\n", tenths / 10, tenths % 10,
               mt_get_text(best, "date", ""));
}

void mt_say_totals(mt_text *text, const mt_report *report, mt_vocabulary vocabulary) {
    mt_strings gaps = mt_get_texts(text->arena, report->own, "gaps");
    say_modules(text, report, vocabulary);
    say_audit(text, report, vocabulary);
    say_flaky_tests(text, report);
    say_fresh_jvms(text, report);
    if (gaps.count)
        mt_say(text, MT_YELLOW, "This run is incomplete: %s.\n", mt_join(text->arena, gaps, "; "));
    say_best(text, report);
    mt_say_counts(text, &report->tally, vocabulary);
    mt_say(text, MT_PLAIN, "\n");
}
