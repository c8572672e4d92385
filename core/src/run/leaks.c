#include "run/leaks.h"

#include "base/index.h"

/* As an mt_change names them. */
static const char SETTINGS[] = ".";

static bool is_named_by_its_test(const mt_session *session, const mt_unit *unit, const char *field) {
    MT_EACH (index, unit->readers) {
        const mt_woven_method *method = &session->weave->methods.items[*index];
        if (mt_is_of_the_tests(session, &session->weave->classes.items[method->owner]) &&
            mt_strings_have(method->static_fields, field))
            return true;
    }
    return false;
}

/* Whoever reads a cache would fill it the same way. */
static bool fills_a_cache(const mt_session *session, const mt_unit *unit, const mt_change *change) {
    return *change->owner && unit->does_less_later && !is_named_by_its_test(session, unit, change->field);
}

/* Per field: the units that leave it changed, in order. */
static mt_index *find_writers(const mt_session *session, mt_arena *arena, const mt_recording *recording) {
    mt_index *writers = mt_index_new(arena);
    for (uint32_t index = 0; index < session->units.count; index++) {
        const mt_unit *unit = &session->units.items[index];
        MT_EACH (change, recording->first[index].changes) {
            if (change->is_rebuilt || fills_a_cache(session, unit, change))
                continue;
            if (!mt_index_get(writers, change->field))
                mt_index_put(writers, change->field, MT_NEW(arena, mt_indexes, 1));
            mt_indexes *units = mt_index_get(writers, change->field);
            if (!units->count || units->items[units->count - 1] != index)
                MT_PUSH(arena, *units, index);
        }
    }
    return writers;
}

/* What a single earlier unit wrote is there in the build's order too. */
static bool exposes(mt_index *writers, const char *field, uint32_t reader) {
    const mt_indexes *units = mt_index_get(writers, field);
    return units && (units->count > 1 || units->items[0] > reader);
}

void mt_find_exposed(mt_session *session, const mt_recording *recording) {
    mt_arena *arena = mt_arena_new();
    mt_index *writers = find_writers(session, arena, recording);
    for (uint32_t index = 0; index < session->units.count; index++) {
        mt_unit *unit = &session->units.items[index];
        MT_EACH (reader, unit->readers) {
            const mt_woven_method *method = &session->weave->methods.items[*reader];
            unit->is_exposed |= method->reads_settings && exposes(writers, SETTINGS, index);
            MT_EACH (field, method->static_fields)
                unit->is_exposed |= exposes(writers, *field, index);
        }
    }
    mt_arena_free(arena);
}
