/* progress.h: turns what the judge is doing into events. */
#ifndef MT_PROGRESS_H
#define MT_PROGRESS_H
#include "commands/selection.h"
#include "report/of_run.h"

/* Lives in the request's arena. */
mt_observer mt_observe(mt_request *request, mt_selection *selection, const mt_run *run);
/* Announces each mutant that the judge has not. */
void mt_observe_the_rest(const mt_observer *observer);
#endif
