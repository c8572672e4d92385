/* results.h: how each result is named and shown. */
#ifndef MT_RESULTS_H
#define MT_RESULTS_H
#include "base/text.h"
#include "run/judge.h"

enum { MT_RESULT_COUNT = MT_NO_VERDICT + 1 };

typedef enum { MT_VOCABULARY_PLAIN, MT_VOCABULARY_CLASSIC } mt_vocabulary;

typedef struct {
    const char *status; /* in JSON, whatever the vocabulary */
    const char *symbol;
    const char *word[2]; /* by vocabulary */
    mt_style style;
} mt_result_name;

extern const mt_result_name mt_result_names[MT_RESULT_COUNT];

bool mt_result_of_status(mt_result *out, const char *status);
bool mt_is_detected(mt_result result);
bool mt_is_miss(mt_result result); /* missed or not covered */
/* "1 miss", "2 survivors"; `adjective` is empty or ends in a space. */
const char *mt_count_of_misses(mt_arena *arena, mt_vocabulary vocabulary, size_t count, const char *adjective);
#endif
