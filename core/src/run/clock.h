/* clock.h: says when a test has had its time: its unmutated time by a factor, plus a grace.
 * A test that computes is measured in processor time, which a busy machine does not stretch. */
#ifndef MT_CLOCK_H
#define MT_CLOCK_H
#include "config/job.h"

typedef enum {
    MT_IN_TIME,
    MT_OVER_BY_WORK, /* one thread has computed for the whole budget */
    MT_OVER_BY_WALL, /* the time has passed, but that may be the machine's doing */
} mt_lateness;

double mt_budget(const mt_options *options, double unmutated_seconds);
/* `busy` is what the worker's watchdog last reported. */
mt_lateness mt_lateness_of(double budget, double wall, double busy);
bool mt_is_waiting(double wall, double busy);
double mt_now(void);
#endif
