/* drop.h: decides what becomes of the "Mutation score dropped" issue (docs/score-over-time.md). It only reads its
 * arguments: a report with a usable record, and the markers of issues. */
#ifndef MT_DROP_H
#define MT_DROP_H
#include "score/record.h"

typedef MT_LIST(const cJSON *) mt_markers;

typedef enum { MT_DROP_NOTHING, MT_DROP_OPEN, MT_DROP_UPDATE, MT_DROP_CLOSE } mt_drop_action;

typedef struct {
    mt_drop_action action;
    cJSON *marker; /* of the issue as it should now stand; nullptr if there is nothing to do */
} mt_drop_decision;

/* If not, no accepted drop can matter. */
bool mt_is_below_a_mark(const cJSON *report);
/* `open` is the open issue's marker, or nullptr. `accepted` are those of issues closed as not planned, newest first. */
mt_drop_decision mt_decide_drop(mt_arena *arena, const cJSON *report, const cJSON *open, mt_markers accepted);
#endif
