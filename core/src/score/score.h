/* score.h: from counts of results to a score, and whether it passes (docs/results.md). */
#ifndef MT_SCORE_H
#define MT_SCORE_H
#include "score/results.h"

typedef struct {
    size_t of[MT_RESULT_COUNT];
    size_t logic_misses;
} mt_tally;

void mt_tally_add(mt_tally *tally, mt_result result, bool logic);
size_t mt_detected(const mt_tally *tally);
size_t mt_scored(const mt_tally *tally); /* all but the skipped */

/* In whole tenths of a point, halves rounded up; 0 with nothing to divide by. */
int mt_score_tenths(const mt_tally *tally);
int mt_logic_tenths(const mt_tally *tally);

/* By the exact fraction. Nothing to score meets every threshold. */
bool mt_meets(const mt_tally *tally, double threshold);
/* One decimal, or as many as it takes to stand on the right side of the threshold. */
const char *mt_score_text(mt_arena *arena, const mt_tally *tally, double threshold);
#endif
