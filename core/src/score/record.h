/* record.h: a run's record, and the best runs so far, as they stand in mutation.json (docs/score-over-time.md). */
#ifndef MT_RECORD_H
#define MT_RECORD_H
#include "base/json.h"

typedef enum { MT_SCORE, MT_LOGIC_SCORE, MT_MEASURE_COUNT } mt_measure;
extern const char *const mt_measure_keys[MT_MEASURE_COUNT];

bool mt_record_is_usable(const cJSON *record); /* accepts nullptr */
int mt_record_tenths(const cJSON *usable, mt_measure measure);
/* How far `record` is under `reference` in tenths, or 0 if that is too little to count as below. */
int mt_record_fall(const cJSON *record, const cJSON *reference, mt_measure measure);
bool mt_record_is_same_run(const cJSON *a, const cJSON *b);
/* Just the record, without the rest of a report. The caller owns it. */
cJSON *mt_record_copy(const cJSON *record);

/* The run that holds the mark of this score in a report, or nullptr. */
const cJSON *mt_mark_of(const cJSON *report, mt_measure measure);
/* Sets the report's `best` and `baseline` from its own record and the previous report, which may be nullptr. */
void mt_carry_best(cJSON *report, const cJSON *previous);
#endif
