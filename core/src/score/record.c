#include "score/record.h"

#include <math.h>
#include <string.h>

enum { TOLERATED_TENTHS = 5 };

const char *const mt_measure_keys[MT_MEASURE_COUNT] = {"score", "logic_score"};

bool mt_record_is_usable(const cJSON *record) {
    bool is_usable = mt_get_flag(record, "complete", false);
    for (int measure = 0; measure < MT_MEASURE_COUNT; measure++) {
        double value = mt_get_number(record, mt_measure_keys[measure], -1);
        is_usable &= value >= 0 && value <= 100;
    }
    return is_usable;
}

int mt_record_tenths(const cJSON *usable, mt_measure measure) {
    return (int)lround(10 * mt_get_number(usable, mt_measure_keys[measure], 0));
}

int mt_record_fall(const cJSON *record, const cJSON *reference, mt_measure measure) {
    int fall = mt_record_tenths(reference, measure) - mt_record_tenths(record, measure);
    return fall > TOLERATED_TENTHS ? fall : 0;
}

bool mt_record_is_same_run(const cJSON *a, const cJSON *b) {
    return a && b && strcmp(mt_get_text(a, "run", ""), mt_get_text(b, "run", "")) == 0 &&
           strcmp(mt_get_text(a, "date", ""), mt_get_text(b, "date", "")) == 0;
}

cJSON *mt_record_copy(const cJSON *record) {
    static const char *const keys[] = {"tool",   "run",   "date",        "complete",
                                       "counts", "score", "logic_score", "logic_by_function"};
    cJSON *copy = cJSON_CreateObject();
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        mt_put_copy(copy, keys[i], mt_get(record, keys[i]));
    return copy;
}

static const cJSON *last_complete(const cJSON *report) {
    const cJSON *baseline = mt_get(report, "baseline");
    return mt_record_is_usable(report) ? report : mt_record_is_usable(baseline) ? baseline : nullptr;
}

const cJSON *mt_mark_of(const cJSON *report, mt_measure measure) {
    const cJSON *best = mt_get(report, "best");
    for (int each = 0; each < MT_MEASURE_COUNT; each++)
        if (!mt_record_is_usable(mt_get(best, mt_measure_keys[each])))
            return last_complete(report);
    return mt_get(best, mt_measure_keys[measure]);
}

void mt_carry_best(cJSON *report, const cJSON *previous) {
    bool counts = mt_record_is_usable(report);
    const cJSON *baseline = counts ? nullptr : last_complete(previous);
    cJSON *best = nullptr;
    for (int measure = 0; measure < MT_MEASURE_COUNT; measure++) {
        const cJSON *mark = mt_mark_of(previous, measure);
        if (counts && (!mark || mt_record_tenths(report, measure) >= mt_record_tenths(mark, measure)))
            mark = report;
        if (mark) {
            best = best ? best : cJSON_CreateObject();
            mt_put(best, mt_measure_keys[measure], mt_record_copy(mark));
        }
    }
    mt_put(report, "best", best);
    mt_put(report, "baseline", baseline ? mt_record_copy(baseline) : nullptr);
}
