/* worker.h: starts and ends a JVM that knows its suite's settings. */
#ifndef MT_WORKER_H
#define MT_WORKER_H
#include "run/session.h"

/* One that is running is left as it is. On failure the crew is stopped. */
bool mt_worker_start(mt_worker *worker, const mt_lane *lane, const mt_form *form);
void mt_worker_end(mt_worker *worker);  /* it may have ended already */
void mt_worker_kill(mt_worker *worker); /* one that is busy */
#endif
