#include "run/session.h"

#include <stdlib.h>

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

static int ascending(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void mt_sort_units(mt_indexes *units) {
    if (!units->count)
        return;
    qsort(units->items, units->count, sizeof *units->items, ascending);
    size_t kept = 1;
    for (size_t i = 1; i < units->count; i++)
        if (units->items[i] != units->items[kept - 1])
            units->items[kept++] = units->items[i];
    units->count = kept;
}
