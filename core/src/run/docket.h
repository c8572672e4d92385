/* docket.h: one suite's judging of the mutants that no earlier suite has caught: one queue for all lanes, then a look
 * at the tests that raised a doubt, until every catch stands. */
#ifndef MT_DOCKET_H
#define MT_DOCKET_H
#include "run/route.h"

/* Called from any thread, under the session's lock. What the matter points to does not outlive the call. */
typedef void mt_ruled(void *context, const mt_matter *matter);

bool mt_judge_docket(mt_session *session, mt_indexes mutants, mt_ruled *ruled, void *context, mt_error *err);
#endif
