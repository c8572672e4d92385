/* wording.h: the Markdown of the issue and of its closing comment. */
#ifndef MT_WORDING_H
#define MT_WORDING_H
#include "base/json.h"
#include "score/results.h"

bool mt_issue_body(const char **out, mt_arena *arena, const cJSON *marker, mt_vocabulary vocabulary, mt_error *err);
const char *mt_closing_comment(mt_arena *arena, const cJSON *marker);
/* "score 90.0% → 85.0%, logic score 95.0% → 95.0%" */
const char *mt_describe_change(mt_arena *arena, const cJSON *marker);
#endif
