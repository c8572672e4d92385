/* enrol.h: enters a session's tests in the ledger. */
#ifndef MT_ENROL_H
#define MT_ENROL_H
#include "reuse/ledger.h"
#include "run/session.h"

/* `is_in_session` is per group. Returns, per unit, its place among the ledger's tests. */
uint32_t *mt_enrol_tests(mt_ledger *ledger, mt_session *session, const bool *is_in_session);
/* Notes the tests that have turned out to be flaky, or unable to run. */
void mt_enrol_doubts(mt_ledger *ledger, const mt_session *session, const uint32_t *tests);
#endif
