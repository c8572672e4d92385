/* shared_state.h: groups of tests that meet in static fields. What one leaves there, another may find. */
#ifndef MT_SHARED_STATE_H
#define MT_SHARED_STATE_H
#include "reuse/ledger.h"

/* `classes` marks those whose fields may now hold something else. Each group that uses them must be recorded anew, and
 * so must the users of what it builds. */
void mt_outdate_users(mt_ledger *ledger, bool *classes);
/* Also marks each group that builds what a marked one uses. Returns whether there was one. */
bool mt_mark_builders(const mt_ledger *ledger, bool *groups);
#endif
