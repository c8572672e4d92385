#include "github/drop.h"

#include "github/marker.h"

static bool is_below_mark(const cJSON *report, mt_measure measure) {
    return mt_record_fall(report, mt_mark_of(report, measure), measure) > 0;
}

bool mt_is_below_a_mark(const cJSON *report) {
    return is_below_mark(report, MT_SCORE) || is_below_mark(report, MT_LOGIC_SCORE);
}

/* An acceptance goes by run, so it may come from the other score's entry. */
static const cJSON *reference_of(const cJSON *report, mt_measure measure, mt_markers accepted) {
    const cJSON *mark = mt_mark_of(report, measure);
    MT_EACH (marker, accepted)
        for (int each = 0; each < MT_MEASURE_COUNT; each++)
            if (mt_record_is_same_run(mark, mt_get(mt_get(*marker, "marks"), mt_measure_keys[each])))
                return mt_get(*marker, "latest");
    return mark;
}

static cJSON *marker_for(mt_arena *arena, const cJSON *report, const cJSON *before, const cJSON *old_marks) {
    cJSON *marker = mt_json_own(arena, cJSON_CreateObject());
    mt_put_number(marker, "version", MT_MARKER_VERSION);
    mt_put_copy(marker, "before", before);
    mt_put(marker, "latest", mt_record_copy(report));
    cJSON *marks = mt_put(marker, "marks", cJSON_CreateObject());
    for (int measure = 0; measure < MT_MEASURE_COUNT; measure++) {
        const char *key = mt_measure_keys[measure];
        const cJSON *run = is_below_mark(report, measure) ? mt_mark_of(report, measure) : mt_get(old_marks, key);
        if (run) {
            cJSON *entry = mt_put(marks, key, cJSON_CreateObject());
            mt_put_text(entry, "run", mt_get_text(run, "run", ""));
            mt_put_text(entry, "date", mt_get_text(run, "date", ""));
        }
    }
    return marker;
}

mt_drop_decision mt_decide_drop(mt_arena *arena, const cJSON *report, const cJSON *open, mt_markers accepted) {
    if (open) {
        const cJSON *before = mt_get(open, "before");
        bool is_below = mt_record_fall(report, before, MT_SCORE) || mt_record_fall(report, before, MT_LOGIC_SCORE);
        return (mt_drop_decision){is_below ? MT_DROP_UPDATE : MT_DROP_CLOSE,
                                  marker_for(arena, report, before, mt_get(open, "marks"))};
    }
    const cJSON *before = nullptr;
    int largest_fall = 0;
    for (int measure = 0; measure < MT_MEASURE_COUNT; measure++) {
        const cJSON *reference = reference_of(report, measure, accepted);
        int fall = mt_record_fall(report, reference, measure);
        if (fall > largest_fall) {
            largest_fall = fall;
            before = reference;
        }
    }
    if (!before)
        return (mt_drop_decision){MT_DROP_NOTHING, nullptr};
    return (mt_drop_decision){MT_DROP_OPEN, marker_for(arena, report, before, nullptr)};
}
