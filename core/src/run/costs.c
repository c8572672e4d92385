#include "run/costs.h"

#include "run/clock.h"

static const double LEAST_SECONDS = 0.0002;

static void add(atomic_ullong *microseconds, double seconds) {
    *microseconds += seconds > 0 ? (uint64_t)(seconds * 1e6) : 0;
}

void mt_charge(mt_session *session, mt_activity activity, mt_cost cost, mt_indexes units) {
    double seconds = mt_now() - cost.since - cost.starting - cost.waiting, usual = 0;
    add(&session->timings->microseconds[MT_STARTING], cost.starting);
    add(&session->timings->microseconds[MT_WAITING], cost.waiting);
    add(&session->timings->microseconds[activity], seconds);
    if (!session->is_judging)
        return;
    MT_EACH (unit, units)
        usual += session->units.items[*unit].warm_seconds + LEAST_SECONDS;
    MT_EACH (index, units) {
        mt_unit *unit = &session->units.items[*index];
        add(&unit->microseconds, seconds * (unit->warm_seconds + LEAST_SECONDS) / usual);
    }
}
