#include "report/gate.h"

#include "config/mutant_list.h"

#include <math.h>

void mt_mark_new_misses(mt_report *report, mt_listed_mutants baseline) {
    mt_put_flag(report->own, "failOnNew", true);
    MT_EACH (row, report->rows)
        if (mt_is_miss(row->result))
            mt_put_flag(row->own, "new", !mt_listed_find(baseline, row->id));
}

static void unmark_new_misses(mt_report *report) {
    mt_put(report->own, "failOnNew", nullptr);
    MT_EACH (row, report->rows)
        mt_put(row->own, "new", nullptr);
}

void mt_forget_gate(mt_report *report) {
    mt_put(report->own, "chosenThreshold", nullptr);
    unmark_new_misses(report);
}

bool mt_row_is_new(const mt_row *row) {
    return mt_get_flag(row->own, "new", false);
}

static size_t new_misses(const mt_report *report) {
    size_t count = 0;
    MT_EACH (row, report->rows)
        count += mt_row_is_new(row);
    return count;
}

/* One shard's score says little, so the threshold waits for the merge. */
static bool is_below(const mt_report *report) {
    return !mt_get(report->own, "shard") && !mt_meets(&report->tally, mt_report_threshold(report));
}

void mt_gate(mt_report *report, mt_choices choices) {
    cJSON *own = report->own;
    if (mt_choice_of(choices, "threshold"))
        mt_put_number(own, "chosenThreshold", mt_chosen_number(choices, "threshold"));
    if (mt_chosen_is(choices, "fail-on-new", "false"))
        unmark_new_misses(report);
    double fallback = mt_get_flag(own, "failOnNew", false) ? 0 : mt_chosen_number(choices, "threshold");
    double threshold = fmin(100, fmax(0, mt_get_number(own, "chosenThreshold", fallback)));
    mt_put_number(own, "threshold", threshold);
    mt_put_flag(own, "passed", !is_below(report) && !new_misses(report) && !report->tally.of[MT_NO_VERDICT]);

    /* The viewers' colours: red under the threshold, and green from halfway between it and 100. */
    cJSON *thresholds = mt_put(report->json, "thresholds", cJSON_CreateObject());
    mt_put_number(thresholds, "high", ceil((threshold + 100) / 2));
    mt_put_number(thresholds, "low", ceil(threshold));
}

bool mt_report_passed(const mt_report *report) {
    return mt_get_flag(report->own, "passed", false);
}

double mt_report_threshold(const mt_report *report) {
    return mt_get_number(report->own, "threshold", 0);
}

static void say_score(mt_text *text, const mt_report *report) {
    const mt_tally *tally = &report->tally;
    const cJSON *shard = mt_get(report->own, "shard");
    double threshold = mt_report_threshold(report);
    if (!mt_scored(tally)) {
        mt_say(text, MT_PLAIN, "there is nothing to score, as %s",
               tally->of[MT_SKIPPED] ? "every mutant is skipped" : "no mutant was found");
        return;
    }
    mt_say(text, MT_BOLD, "score %s%%", mt_score_text(text->arena, tally, threshold));
    mt_say(text, MT_PLAIN, " (%zu of %zu)", mt_detected(tally), mt_scored(tally));
    if (shard)
        mt_say(text, MT_PLAIN, " in shard %zu/%zu; the threshold applies when `mutastic report` merges the shards",
               mt_get_count(shard, "index"), mt_get_count(shard, "count"));
    else if (threshold > 0)
        mt_say(text, MT_PLAIN, " %s the threshold of %.10g%%", is_below(report) ? "is below" : "meets", threshold);
    if (mt_get_number(report->own, "testCases", -1) == 0 && !mt_detected(tally))
        mt_say(text, MT_PLAIN, "; no tests were found");
}

void mt_say_outcome(mt_text *text, const mt_report *report, mt_vocabulary vocabulary) {
    bool passed = mt_report_passed(report);
    mt_say(text, passed ? MT_GREEN : MT_RED, "%s", passed ? "Passed: " : "Failed: ");
    if (report->tally.of[MT_NO_VERDICT])
        mt_say(text, MT_PLAIN, "%s without a verdict; ",
               mt_count_of(text->arena, report->tally.of[MT_NO_VERDICT], "mutant"));
    if (mt_get_flag(report->own, "failOnNew", false))
        mt_say(text, MT_PLAIN, "%s since the baseline; ",
               mt_count_of_misses(text->arena, vocabulary, new_misses(report), "new "));
    say_score(text, report);
    mt_say(text, MT_PLAIN, ".\n");
}
