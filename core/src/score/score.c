#include "score/score.h"

#include <inttypes.h>

enum { MOST_DECIMALS = 8 };

void mt_tally_add(mt_tally *tally, mt_result result, bool logic) {
    tally->of[result]++;
    tally->logic_misses += logic && mt_is_miss(result);
}

size_t mt_detected(const mt_tally *tally) {
    return tally->of[MT_CAUGHT] + tally->of[MT_TIMED_OUT];
}

size_t mt_scored(const mt_tally *tally) {
    size_t scored = 0;
    for (int result = 0; result < MT_RESULT_COUNT; result++)
        scored += result == MT_SKIPPED ? 0 : tally->of[result];
    return scored;
}

/* The percentage times `scale`, halves rounded up. */
static uint64_t scaled(uint64_t part, uint64_t whole, uint64_t scale) {
    return whole ? (200 * scale * part + whole) / (2 * whole) : 0;
}

int mt_score_tenths(const mt_tally *tally) {
    return (int)scaled(mt_detected(tally), mt_scored(tally), 10);
}

int mt_logic_tenths(const mt_tally *tally) {
    return (int)scaled(mt_detected(tally), mt_detected(tally) + tally->logic_misses, 10);
}

/* One division of exact integers rounds as the threshold's digits did, so equal fractions compare equal. */
bool mt_meets(const mt_tally *tally, double threshold) {
    size_t scored = mt_scored(tally);
    return !scored || 100.0 * (double)mt_detected(tally) / (double)scored >= threshold;
}

const char *mt_score_text(mt_arena *arena, const mt_tally *tally, double threshold) {
    uint64_t scale = 10;
    for (int decimals = 1;; decimals++, scale *= 10) {
        uint64_t shown = scaled(mt_detected(tally), mt_scored(tally), scale);
        if (((double)shown / (double)scale >= threshold) == mt_meets(tally, threshold) || decimals == MOST_DECIMALS)
            return mt_format(arena, "%" PRIu64 ".%0*" PRIu64, shown / scale, decimals, shown % scale);
    }
}
