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

static double least(double seconds, double other) {
    return other > 0 && other < seconds ? other : seconds;
}

void mt_note_pace(mt_session *session, mt_indexes units, const mt_outcome *outcomes) {
    for (size_t position = 0; position < units.count; position++) {
        mt_unit *unit = &session->units.items[units.items[position]];
        _Atomic double *quickest = outcomes[position].failure ? &unit->quickest_failure : &unit->quickest_pass;
        if (outcomes[position].seconds > 0)
            *quickest = least(outcomes[position].seconds, *quickest);
    }
}

void mt_count_ruling(mt_session *session, uint32_t mutant, const mt_ruling *ruling) {
    if (ruling->unit != MT_NO_UNIT)
        session->units.items[ruling->unit].catches++;
    if (ruling->result == MT_MISSED)
        MT_EACH (unit, session->reach[mutant].changed_by)
            session->units.items[*unit].misses++;
}

void mt_add_floor(const mt_session *session) {
    MT_EACH (unit, session->units) {
        double passing = least(unit->warm_seconds, unit->quickest_pass);
        session->timings->floor_of_suite += passing;
        session->timings->floor_of_catches += unit->catches * least(passing, unit->quickest_failure);
        session->timings->floor_of_misses += unit->misses * passing;
    }
}
