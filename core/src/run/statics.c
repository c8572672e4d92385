#include "run/statics.h"

#include "base/index.h"
#include "run/reach.h"

static mt_index *index_classes(const mt_session *session, mt_arena *arena) {
    mt_index *names = mt_index_new(arena);
    MT_EACH (cls, session->weave->classes)
        mt_index_put(names, cls->name, cls);
    return names;
}

/* A fixture that each run of the class makes anew holds nothing from an earlier one. That goes only for the tests' own
 * fields: elsewhere a mutant may be what stops the making. */
static mt_index *find_rebuilt(const mt_session *session, const mt_test_class *tests, mt_arena *arena, mt_index *classes,
                              const mt_recording *recording) {
    mt_index *rebuilt = mt_index_new(arena);
    for (uint32_t unit = tests->first_unit; unit < tests->first_unit + tests->unit_count; unit++)
        MT_EACH (change, recording->second[unit].changes)
            if (change->was_replaced && mt_is_of_the_tests(session, mt_index_get(classes, change->owner)))
                mt_index_put(rebuilt, change->field, change);
    return rebuilt;
}

/* `owners` numbers the classes whose fields are changed. */
static uint32_t number_of(mt_session *session, mt_index *owners, const char *owner) {
    uint32_t *number = mt_index_get(owners, owner);
    if (!number) {
        number = MT_NEW(session->arena, uint32_t, 1);
        *number = session->users.count;
        mt_index_put(owners, owner, number);
        MT_PUSH(session->arena, session->users, (mt_indexes){0});
    }
    return *number;
}

static void note_builder(mt_session *session, mt_unit *unit, mt_index *owners, const char *owner) {
    MT_PUSH(session->arena, unit->builds, number_of(session, owners, owner));
    mt_sort_indexes(&unit->builds);
}

static void note_user(mt_session *session, uint32_t unit, uint32_t owner) {
    mt_indexes *users = &session->users.items[owner];
    if (!users->count || users->items[users->count - 1] != unit)
        MT_PUSH(session->arena, *users, unit);
}

/* A unit uses a class's fields if it enters a method of that class, or one that names such a field. */
static void find_users(mt_session *session, mt_arena *arena, mt_index *owners, const mt_recording *recording) {
    const mt_weave *weave = session->weave;
    mt_indexes *touched = MT_NEW(arena, mt_indexes, weave->probe_count);
    MT_EACH (method, weave->methods) {
        for (size_t i = 0; i <= method->static_owners.count; i++) {
            const uint32_t *owner =
                mt_index_get(owners, i ? method->static_owners.items[i - 1] : weave->classes.items[method->owner].name);
            if (owner)
                MT_PUSH(arena, touched[method->entry], *owner);
        }
    }
    for (uint32_t unit = 0; unit < session->units.count; unit++) {
        if (session->units.items[unit].is_left_out)
            continue;
        MT_EACH (count, recording->first[unit].counts) {
            MT_EACH (owner, touched[count->probe])
                note_user(session, unit, *owner);
            const mt_woven_method *method = &weave->methods.items[session->method_of[count->probe]];
            if (count->probe == method->entry && (method->static_fields.count || method->reads_settings))
                MT_PUSH(session->arena, session->units.items[unit].readers, method - weave->methods.items);
        }
        mt_sort_indexes(&session->units.items[unit].readers);
    }
}

static mt_initialiser copy_of(mt_arena *arena, const mt_initialiser *initialiser) {
    mt_initialiser copy = {.woven_class = initialiser->woven_class, .may_register = initialiser->may_register};
    MT_EACH (count, initialiser->counts)
        MT_PUSH(arena, copy.counts, *count);
    MT_EACH (print, initialiser->outlines)
        MT_PUSH(arena, copy.outlines, (mt_field_print){.field = mt_strdup(arena, print->field), .hash = print->hash});
    return copy;
}

static void find_copiers(mt_session *session, mt_index *classes, mt_initialisers initialisers) {
    const mt_weave *weave = session->weave;
    session->copiers = MT_NEW(session->arena, mt_indexes, weave->classes.count);
    MT_EACH (initialiser, initialisers) {
        MT_EACH (count, initialiser->counts) {
            const mt_woven_method *method = &weave->methods.items[session->method_of[count->probe]];
            for (size_t i = 0; count->probe == method->entry && i <= method->static_owners.count; i++) {
                const mt_woven_class *used = i ? mt_index_get(classes, method->static_owners.items[i - 1])
                                               : &weave->classes.items[method->owner];
                MT_PUSH(session->arena, session->copiers[used - weave->classes.items], initialiser->woven_class);
            }
        }
        MT_PUSH(session->arena, session->initialisers, copy_of(session->arena, initialiser));
    }
}

/* A method without blocks can do something once, and no count shows it. A test's needs a static field for that. */
static bool may_register_unseen(const mt_session *session, const mt_outcome *first, uint32_t probe) {
    const mt_woven_method *method = &session->weave->methods.items[session->method_of[probe]];
    if (!method->may_register || method->block_count)
        return false;
    MT_EACH (change, first->changes)
        if (mt_strings_have(method->static_fields, change->field))
            return true;
    return !mt_is_of_the_tests(session, &session->weave->classes.items[method->owner]);
}

static void note_first_use(mt_session *session, mt_unit *unit, const mt_outcome *first, mt_counts second) {
    MT_EACH (count, first->counts) {
        if (count->count > mt_count_in(second, count->probe))
            MT_PUSH(session->arena, unit->first_use, *count);
        unit->may_register |= may_register_unseen(session, first, count->probe);
    }
    /* What only piles up shows in no count that falls. */
    unit->may_register |= !unit->first_use.count || mt_any_may_register(session, unit->first_use);
}

/* A field that looks like the project's own may hold what its initialiser took from a library. */
static void find_registrars(mt_session *session, mt_arena *arena, mt_index *owners, const mt_recording *recording) {
    bool *may_hold = MT_NEW(arena, bool, session->users.count);
    MT_EACH (initialiser, recording->initialisers)
        if (initialiser->woven_class < session->weave->classes.count)
            may_hold[number_of(session, owners, session->weave->classes.items[initialiser->woven_class].name)] |=
                initialiser->may_register;
    for (size_t owner = 0; owner < session->users.count; owner++)
        if (may_hold[owner])
            MT_EACH (user, session->users.items[owner])
                session->units.items[*user].may_register = true;
    for (uint32_t index = 0; index < session->units.count; index++) {
        mt_unit *unit = &session->units.items[index];
        unit->may_register &= unit->has_first_use;
        if (unit->has_first_use && mt_any_may_register(session, recording->first[index].counts))
            note_first_use(session, unit, &recording->first[index], recording->second[index].counts);
    }
}

void mt_find_builders(mt_session *session, const mt_recording *recording) {
    mt_arena *arena = mt_arena_new();
    mt_index *owners = mt_index_new(arena), *classes = index_classes(session, arena);
    MT_EACH (tests, session->classes) {
        mt_index *rebuilt = find_rebuilt(session, tests, arena, classes, recording);
        for (uint32_t index = tests->first_unit; index < tests->first_unit + tests->unit_count; index++) {
            mt_unit *unit = &session->units.items[index];
            MT_EACH (change, recording->first[index].changes) {
                const mt_woven_class *owner = mt_index_get(classes, change->owner);
                change->is_rebuilt = mt_index_get(rebuilt, change->field);
                if (owner && !change->is_rebuilt)
                    MT_PUSH(session->arena, tests->builds, owner - session->weave->classes.items);
                if (change->is_in_set_up && !mt_has_a_mutant(session, recording->first[index].shared))
                    continue;
                if (!*change->owner)
                    unit->changes_settings = true;
                else if (!change->is_rebuilt)
                    note_builder(session, unit, owners, change->owner);
            }
        }
    }
    const mt_weave *weave = session->weave;
    MT_EACH (initialiser, recording->initialisers)
        if (initialiser->woven_class < weave->classes.count)
            number_of(session, owners, weave->classes.items[initialiser->woven_class].name);
    find_users(session, arena, owners, recording);
    find_registrars(session, arena, owners, recording);
    session->heirs = MT_NEW(session->arena, mt_indexes, weave->classes.count);
    MT_EACH (cls, weave->classes) {
        const uint32_t *number = mt_index_get(owners, cls->name);
        if (number)
            session->heirs[cls - weave->classes.items] = session->users.items[*number];
    }
    find_copiers(session, classes, recording->initialisers);
    mt_arena_free(arena);
}

void mt_add_users(const mt_session *session, mt_arena *arena, mt_indexes *units) {
    bool *is_added = MT_NEW(arena, bool, session->users.count);
    /* A user may be a builder too, so the list grows while it is read. */
    for (size_t i = 0; i < units->count; i++) {
        MT_EACH (owner, session->units.items[units->items[i]].builds) {
            if (!is_added[*owner])
                MT_EACH (user, session->users.items[*owner])
                    if (!session->units.items[*user].is_left_out)
                        MT_PUSH(arena, *units, *user);
            is_added[*owner] = true;
        }
    }
    mt_sort_indexes(units);
}
