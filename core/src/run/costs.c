#include "run/costs.h"

#include "run/clock.h"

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
        usual += session->units.items[*unit].warm_seconds + MT_LAUNCH_SECONDS;
    MT_EACH (index, units) {
        mt_unit *unit = &session->units.items[*index];
        add(&unit->microseconds, seconds * (unit->warm_seconds + MT_LAUNCH_SECONDS) / usual);
    }
}

void mt_charge_suite(mt_session *session) {
    MT_EACH (unit, session->units)
        session->timings->floor_of_suite += unit->warm_seconds;
}

void mt_charge_ruling(mt_session *session, uint32_t mutant, const mt_ruling *ruling) {
    if (ruling->unit != MT_NO_UNIT)
        session->timings->floor_of_catches += session->units.items[ruling->unit].warm_seconds;
    if (ruling->result == MT_MISSED)
        MT_EACH (unit, session->reach[mutant].changed_by)
            session->timings->floor_of_misses += session->units.items[*unit].warm_seconds;
}
