#include "run/session.h"

mt_indexes mt_units_between(const mt_session *session, mt_arena *arena, uint32_t first, uint32_t end) {
    mt_indexes units = {0};
    for (uint32_t unit = first; unit < end; unit++)
        if (!session->units.items[unit].is_left_out)
            MT_PUSH(arena, units, unit);
    return units;
}

mt_indexes mt_one_unit(mt_arena *arena, uint32_t unit) {
    mt_indexes units = {0};
    MT_PUSH(arena, units, unit);
    return units;
}

bool mt_may_catch_falsely(const mt_session *session, uint32_t index) {
    const mt_unit *unit = &session->units.items[index];
    return unit->is_suspect || unit->is_left_out || session->classes.items[unit->test_class].may_clash;
}

double mt_cold_seconds(const mt_session *session, mt_indexes units, uint32_t end) {
    double seconds = 0;
    MT_EACH (unit, units)
        seconds += *unit < end ? session->units.items[*unit].cold_seconds : 0;
    return seconds;
}

bool mt_is_of_the_tests(const mt_session *session, const mt_woven_class *cls) {
    return cls && session->launch.project->entries.items[cls->entry].is_tests;
}
