/* docket.h: one suite's judging of the mutants that no earlier suite has caught: one queue for all lanes, then a look
 * at the tests that raised a doubt, until every catch stands. */
#ifndef MT_DOCKET_H
#define MT_DOCKET_H
#include "run/session.h"

/* Called from any thread, under the session's lock. The ruling's texts do not outlive the call. */
typedef void mt_ruled(void *context, uint32_t mutant, const mt_ruling *ruling);

bool mt_judge_docket(mt_session *session, mt_indexes mutants, mt_ruled *ruled, void *context, mt_error *err);
#endif
