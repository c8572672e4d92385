#include "run/reach.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What the recording says of one probe. */
typedef struct {
    mt_indexes units;
    uint32_t initialised_by;
    mt_indexes initialises;
    bool in_initialiser, in_later_run, is_excused;
    bool may_be_registered; /* it is a part of an initialiser that may leave its work with a library */
    bool feeds_first_use;
    bool is_first_use; /* some unit counts it otherwise on its first run than on later ones */
} probe_facts;

static int by_probe(const void *left, const void *right) {
    uint32_t a = ((const mt_count *)left)->probe, b = ((const mt_count *)right)->probe;
    return (a > b) - (a < b);
}

void mt_sort_counts(mt_counts *counts) {
    if (!counts->count)
        return;
    qsort(counts->items, counts->count, sizeof(mt_count), by_probe);
    size_t kept = 1;
    for (size_t i = 1; i < counts->count; i++) {
        if (counts->items[i].probe == counts->items[kept - 1].probe)
            counts->items[kept - 1].count += counts->items[i].count;
        else
            counts->items[kept++] = counts->items[i];
    }
    counts->count = kept;
}

uint32_t mt_count_in(mt_counts sorted, uint32_t probe) {
    const mt_count *found =
        sorted.count ? bsearch(&(mt_count){probe, 0}, sorted.items, sorted.count, sizeof(mt_count), by_probe) : nullptr;
    return found ? found->count : 0;
}

mt_difference mt_compare_counts(mt_counts *first, mt_counts *second) {
    mt_sort_counts(first);
    mt_sort_counts(second);
    mt_difference difference = first->count == second->count ? MT_SAME_COUNTS : MT_OTHER_COUNTS;
    MT_EACH (count, *first) {
        uint32_t later = mt_count_in(*second, count->probe);
        if (!later)
            return MT_LOST_PROBES;
        difference = later == count->count ? difference : MT_OTHER_COUNTS;
    }
    return difference;
}

void mt_index_probes(mt_session *session) {
    const mt_weave *weave = session->weave;
    session->method_of = MT_NEW(session->arena, uint32_t, weave->probe_count);
    for (uint32_t probe = 0, method = 0; probe < weave->probe_count; probe++) {
        method += method + 1 < weave->methods.count && weave->methods.items[method + 1].entry == probe;
        session->method_of[probe] = method;
    }
    session->is_mutant_probe = MT_NEW(session->arena, bool, session->weave->probe_count);
    for (size_t mutant = 0; mutant < session->launch.project->mutants.count; mutant++) {
        const mt_woven_mutant *woven = &session->weave->mutants[mutant];
        if (woven->reach != MT_NO_PROBE)
            session->is_mutant_probe[woven->reach] = session->is_mutant_probe[woven->change] = true;
    }
}

bool mt_has_a_mutant(const mt_session *session, mt_counts counts) {
    MT_EACH (count, counts)
        if (session->is_mutant_probe[count->probe])
            return true;
    return false;
}

bool mt_any_may_register(const mt_session *session, mt_counts counts) {
    MT_EACH (count, counts)
        if (session->weave->methods.items[session->method_of[count->probe]].may_register)
            return true;
    return false;
}

/* The JDK asks an enum for its values once and keeps them, but no mutant has a say in what they are. */
static void excuse_enum_values(const mt_weave *weave, probe_facts *probes) {
    MT_EACH (method, weave->methods)
        probes[method->entry].is_excused =
            !method->block_count && strcmp(method->name, "values") == 0 && weave->classes.items[method->owner].is_enum;
}

static uint32_t own_count_of(const mt_outcome *outcome, uint32_t probe) {
    return mt_count_in(outcome->counts, probe) - mt_count_in(outcome->shared, probe);
}

/* Whether chance may explain that a noisy unit's later runs lack the probe, though they enter its method. */
static bool may_be_chance(const mt_session *session, const probe_facts *probes, const mt_outcome *first,
                          const mt_outcome *second, uint32_t probe) {
    const mt_woven_method *method = &session->weave->methods.items[session->method_of[probe]];
    bool is_a_block = probe - method->first_block < method->block_count;
    return !first->changes.count && mt_count_in(second->counts, method->entry) &&
           (!is_a_block || probes[probe].in_later_run);
}

/* Where chance moves the counts, only code that later runs never enter stands out. */
static void find_first_use(const mt_session *session, mt_unit *unit, probe_facts *probes, mt_outcome *first,
                           mt_outcome *second, mt_outcome *third) {
    if (mt_compare_counts(&first->counts, &second->counts) == MT_SAME_COUNTS)
        return;
    mt_sort_counts(&first->shared);
    mt_sort_counts(&second->shared);
    unit->is_noisy = !second->failure && mt_compare_counts(&second->counts, &third->counts) != MT_SAME_COUNTS;
    bool is_in_set_up = false;
    const mt_counts both[] = {first->counts, second->counts};
    for (size_t run = 0; run < 2; run++) {
        MT_EACH (count, both[run]) {
            uint32_t probe = count->probe, later = mt_count_in(second->counts, probe);
            bool differs = unit->is_noisy ? later == 0 && mt_count_in(third->counts, probe) == 0 &&
                                                !may_be_chance(session, probes, first, second, probe)
                                          : later != mt_count_in(first->counts, probe);
            if (!differs || probes[probe].is_excused)
                continue;
            probes[probe].is_first_use = true;
            unit->has_first_use |= own_count_of(first, probe) != own_count_of(second, probe);
            unit->does_less_later |= own_count_of(first, probe) > own_count_of(second, probe);
            is_in_set_up |= mt_count_in(first->shared, probe) != mt_count_in(second->shared, probe);
        }
    }
    /* What a class's set-up builds once, such as a Spring context, is open only to the mutants of that set-up. */
    if (is_in_set_up)
        MT_EACH (count, first->shared)
            probes[count->probe].feeds_first_use = true;
}

static bool has_run(const mt_outcome *outcome) {
    return outcome->seconds > 0 || outcome->failure;
}

static void read_later_runs(const mt_session *session, probe_facts *probes, const mt_recording *recording) {
    for (uint32_t unit = 0; unit < session->units.count; unit++) {
        const mt_outcome *later[] = {has_run(&recording->second[unit]) ? &recording->second[unit]
                                                                       : &recording->first[unit],
                                     &recording->third[unit]};
        for (size_t run = 0; run < 2 && !session->units.items[unit].is_left_out; run++)
            MT_EACH (count, later[run]->counts)
                probes[count->probe].in_later_run = true;
    }
}

static void read_unit(mt_session *session, probe_facts *probes, mt_recording *recording, uint32_t index) {
    mt_unit *unit = &session->units.items[index];
    mt_outcome *runs[] = {&recording->first[index], &recording->second[index], &recording->third[index]};
    bool ran_again = has_run(runs[1]);
    unit->warm_seconds = runs[ran_again && !runs[1]->failure]->seconds;
    unit->turns = runs[0]->turns;
    unit->cases = runs[0]->cases;
    if (ran_again)
        find_first_use(session, unit, probes, runs[0], runs[1], runs[2]);
    for (size_t run = 0; run < 3; run++) {
        MT_EACH (count, runs[run]->counts) {
            probe_facts *probe = &probes[count->probe];
            if (!session->is_mutant_probe[count->probe] || (run > 0 && runs[run]->failure))
                continue;
            /* A mutant that is on spends fuel each time that it is reached. */
            unit->turns = count->count > unit->turns ? count->count : unit->turns;
            if (!probe->units.count || probe->units.items[probe->units.count - 1] != index)
                MT_PUSH(session->arena, probe->units, index);
        }
    }
}

static bool initialises(const mt_recording *recording, uint32_t unit) {
    MT_EACH (initialiser, recording->initialisers)
        if (initialiser->unit == unit)
            return true;
    return false;
}

static void note_first_use_time(mt_session *session, const mt_recording *recording, uint32_t index) {
    const mt_outcome *first = &recording->first[index], *backward = &recording->backward[index];
    const mt_unit *unit = &session->units.items[index];
    /* With no second run to compare, a unit that built something may have spent all its time on that. */
    bool is_unknown = !has_run(&recording->second[index]) && (first->changes.count || initialises(recording, index));
    double extra = unit->cold_seconds - (is_unknown ? 0 : unit->warm_seconds);
    double waited = fmax(first->seconds - first->busy, backward->seconds - backward->busy);
    session->first_use_seconds = fmax(session->first_use_seconds, extra);
    session->first_use_waits = fmax(session->first_use_waits, fmin(extra, waited));
}

static void read_initialisers(mt_session *session, probe_facts *probes, mt_initialisers initialisers) {
    MT_EACH (initialiser, initialisers) {
        initialiser->may_register = mt_any_may_register(session, initialiser->counts);
        for (const mt_initialiser *next = initialiser; next > initialisers.items && next[-1].depth > initialiser->depth;
             next--)
            initialiser->may_register |= next[-1].may_register;
        MT_EACH (count, initialiser->counts) {
            probes[count->probe].in_initialiser = true;
            if (session->is_mutant_probe[count->probe])
                MT_PUSH(session->arena, probes[count->probe].initialises, initialiser->woven_class);
            probes[count->probe].may_be_registered |= initialiser->may_register;
            probes[count->probe].initialised_by = initialiser->unit == MT_NO_UNIT ? 0 : initialiser->unit;
        }
    }
}

/* Per woven method: whether it has first-use code. Notes in the session what no warm run should enter. */
static bool *find_first_use_methods(mt_session *session, mt_arena *arena, const probe_facts *probes) {
    bool *has_first_use = MT_NEW(arena, bool, session->weave->methods.count);
    MT_EACH (method, session->weave->methods) {
        bool has_block = false;
        for (uint32_t i = 0; i <= method->block_count; i++) {
            uint32_t probe = i < method->block_count ? method->first_block + i : method->entry;
            has_first_use[method - session->weave->methods.items] |= probes[probe].is_first_use;
            if (probes[probe].is_first_use && !probes[probe].in_later_run) {
                MT_PUSH(session->arena, session->first_use_probes, probe);
                has_block |= probe != method->entry;
            }
        }
        if (has_block && probes[method->entry].in_later_run)
            MT_PUSH(session->arena, session->first_use_methods, method->entry);
    }
    return has_first_use;
}

static void mark_methods(const mt_session *session, mt_arena *arena, mt_indexes *methods, mt_counts counts) {
    MT_EACH (count, counts)
        if (!methods->count || methods->items[methods->count - 1] != session->method_of[count->probe])
            MT_PUSH(arena, *methods, session->method_of[count->probe]);
}

/* What later runs need, to tell which tests an edit concerns. */
static void find_footprints(mt_session *session, const mt_recording *recording, const probe_facts *probes,
                            const bool *has_first_use) {
    const mt_weave *weave = session->weave;
    mt_arena *scratch = mt_arena_new();
    mt_indexes *entered = MT_NEW(scratch, mt_indexes, session->classes.count);
    session->roles = MT_NEW(session->arena, uint8_t, weave->methods.count);
    for (size_t index = 0; index < weave->methods.count; index++) {
        const mt_woven_method *method = &weave->methods.items[index];
        const probe_facts *entry = &probes[method->entry];
        if (has_first_use[index] || entry->in_initialiser || entry->feeds_first_use || method->is_uncounted)
            session->roles[index] = MT_BUILDS_FOR_OTHERS;
    }
    MT_EACH (initialiser, recording->initialisers) {
        if (initialiser->unit != MT_NO_UNIT)
            mark_methods(session, scratch, &entered[session->units.items[initialiser->unit].test_class],
                         initialiser->counts);
        else if (initialiser->woven_class >= weave->classes.count)
            MT_EACH (count, initialiser->counts)
                session->roles[session->method_of[count->probe]] |= MT_RUNS_IN_DISCOVERY;
    }
    const mt_outcome *runs[] = {recording->first, recording->second, recording->third};
    for (size_t unit = 0; unit < session->units.count; unit++)
        for (size_t run = 0; run < 3; run++)
            mark_methods(session, scratch, &entered[session->units.items[unit].test_class], runs[run][unit].counts);
    for (size_t index = 0; index < session->classes.count; index++) {
        mt_sort_indexes(&entered[index]);
        session->classes.items[index].methods = mt_copy_indexes(session->arena, entered[index]);
    }
    mt_arena_free(scratch);
}

void mt_find_reach(mt_session *session, mt_recording *recording) {
    mt_arena *arena = mt_arena_new();
    probe_facts *probes = MT_NEW(arena, probe_facts, session->weave->probe_count);
    session->first_use_seconds = session->first_use_waits = 0;
    excuse_enum_values(session->weave, probes);
    read_later_runs(session, probes, recording);
    for (uint32_t index = 0; index < session->units.count; index++) {
        const mt_unit *unit = &session->units.items[index];
        if (unit->is_left_out)
            continue;
        read_unit(session, probes, recording, index);
        if (unit->needs_plain || unit->needs_from < index)
            MT_PUSH(session->arena, session->dependents, index);
        note_first_use_time(session, recording, index);
    }
    read_initialisers(session, probes, recording->initialisers);
    const bool *has_first_use = find_first_use_methods(session, arena, probes);
    if (session->traces)
        find_footprints(session, recording, probes, has_first_use);
    size_t mutants = session->launch.project->mutants.count;
    session->reach = MT_NEW(session->arena, mt_reach, mutants);
    for (size_t mutant = 0; mutant < mutants; mutant++) {
        const mt_woven_mutant *woven = &session->weave->mutants[mutant];
        mt_reach *reach = &session->reach[mutant];
        reach->initialised_by = MT_NO_UNIT;
        if (!session->launch.project->mutants.items[mutant].to_judge || !session->units.count)
            continue;
        if (woven->reach == MT_NO_PROBE) {
            /* Its method had no room for a probe, so any test may reach it. */
            reach->reached_by = reach->changed_by = mt_units_between(session, session->arena, 0, session->units.count);
            continue;
        }
        const probe_facts *reached = &probes[woven->reach], *changed = &probes[woven->change];
        *reach = (mt_reach){reached->units,
                            changed->units,
                            MT_NO_UNIT,
                            changed->in_initialiser,
                            changed->is_first_use || changed->feeds_first_use,
                            changed->may_be_registered || changed->feeds_first_use,
                            changed->initialises,
                            changed->in_later_run,
                            MT_NO_UNIT};
        if (reached->in_initialiser)
            reach->initialised_by = (changed->in_initialiser ? changed : reached)->initialised_by;
        MT_EACH (method, woven->methods)
            reach->is_near_first_use |= has_first_use[*method] && changed->units.count;
    }
    mt_arena_free(arena);
}

static bool has_any_between(mt_indexes units, uint32_t first, uint32_t last) {
    MT_EACH (unit, units)
        if (*unit >= first && *unit <= last)
            return true;
    return false;
}

mt_indexes mt_with_dependents(const mt_session *session, mt_arena *arena, mt_indexes units) {
    mt_indexes all = {0};
    MT_EACH (unit, units)
        if (!session->units.items[*unit].is_left_out)
            MT_PUSH(arena, all, *unit);
    MT_EACH (index, session->dependents) {
        const mt_unit *unit = &session->units.items[*index];
        if (unit->is_left_out || !(unit->needs_plain || has_any_between(units, unit->needs_from, *index)))
            continue;
        mt_indexes together = mt_units_between(session, arena, unit->needs_from, *index + 1);
        MT_EACH (needed, together)
            MT_PUSH(arena, all, *needed);
    }
    if (session->dependents.count)
        mt_sort_indexes(&all);
    return all;
}

mt_indexes mt_judges_of(const mt_session *session, mt_arena *arena, uint32_t mutant) {
    return mt_with_dependents(session, arena, session->reach[mutant].changed_by);
}
