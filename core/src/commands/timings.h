/* timings.h: --timings: where a run's time went. */
#ifndef MT_TIMINGS_H
#define MT_TIMINGS_H
#include "commands/request.h"
#include "report/of_run.h"

/* Puts the time since the last call down to this name, which must last. */
void mt_end_stint(mt_request *request, const char *name);
/* Does nothing unless the option is given. */
void mt_tell_timings(mt_request *request, const mt_run *run);
#endif
