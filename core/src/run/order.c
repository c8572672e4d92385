#include "run/order.h"

/* Running out of fuel only sends a mutant to the clock, so the allowance can be tight. */
enum { FUEL_FLOOR = 30000, FUEL_FACTOR = 20, LONG_RUN = 100000, LONG_RUN_FACTOR = 3 };

static uint64_t fuel_for(uint64_t turns, bool is_short) {
    if (is_short)
        return FUEL_FLOOR / 10 + turns + turns / 2;
    uint64_t first = turns < LONG_RUN ? turns : LONG_RUN;
    return FUEL_FLOOR + FUEL_FACTOR * first + LONG_RUN_FACTOR * (turns - first);
}

uint8_t *mt_order_of(const mt_session *session, mt_arena *arena, mt_plan plan) {
    mt_strings keys = {0}, classes = {0};
    uint64_t turns = 0;
    MT_EACH (index, plan.units) {
        const mt_unit *unit = &session->units.items[*index];
        MT_PUSH(arena, keys, unit->key);
        MT_PUSH(arena, classes, session->classes.items[unit->test_class].name);
        turns = unit->turns > turns ? unit->turns : turns;
    }
    mt_indexes live = {0}, watched = {0};
    if (plan.mutant) {
        MT_EACH (method, plan.mutant->methods)
            MT_PUSH(arena, live, session->weave->methods.items[*method].entry);
        MT_EACH (entry, session->first_use_methods)
            MT_PUSH(arena, live, *entry);
        MT_PUSH(arena, watched, plan.mutant->change);
        MT_EACH (probe, session->first_use_probes)
            MT_PUSH(arena, watched, *probe);
    }
    uint8_t *command = nullptr;
    mt_wire_int(&command, MT_RUN);
    mt_wire_int(&command, plan.flags | (plan.inspected.count ? MT_RUN_INSPECTS : 0));
    mt_wire_int(&command, plan.mutant ? plan.mutant->reach : MT_NO_PROBE);
    mt_wire_long(&command, plan.mutant ? fuel_for(turns, plan.is_short_of_fuel) : INT64_MAX);
    mt_wire_int(&command, plan.case_limit);
    mt_wire_texts(&command, plan.cases);
    mt_wire_ints(&command, live);
    mt_wire_ints(&command, watched);
    mt_wire_texts(&command, keys);
    mt_wire_texts(&command, plan.inspected.count ? plan.inspected : classes);
    mt_wire_texts(&command, plan.reloaded);
    return command;
}
