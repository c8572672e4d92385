#include "run/clock.h"

#include <uv.h>

/* The watchdog starts to measure this late. */
static const double UNSEEN_SECONDS = 0.25;
/* A test that gets less of a core than this is waiting, not starved. */
static const double WAITING_SHARE = 0.1;

double mt_budget(const mt_options *options, double unmutated_seconds) {
    return options->timeout_factor * unmutated_seconds + options->timeout_grace;
}

static double share_of(double wall, double busy) {
    return wall > 2 * UNSEEN_SECONDS ? busy / (wall - UNSEEN_SECONDS) : 1;
}

bool mt_is_waiting(double wall, double busy) {
    return share_of(wall, busy) < WAITING_SHARE;
}

mt_lateness mt_lateness_of(double budget, double wall, double busy) {
    if (wall < budget)
        return MT_IN_TIME;
    if (busy > 0 && share_of(wall, busy) * wall >= budget)
        return MT_OVER_BY_WORK;
    return mt_is_waiting(wall, busy) || wall * WAITING_SHARE >= budget ? MT_OVER_BY_WALL : MT_IN_TIME;
}

double mt_now(void) {
    return (double)uv_hrtime() / 1e9;
}
