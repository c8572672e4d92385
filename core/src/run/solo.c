#include "run/solo.h"

#include "run/clock.h"
#include "run/reach.h"
#include "run/sequence.h"
#include "run/statics.h"

/* With less than this to gain, nothing is left out. */
static const double LEAST_GAIN_SECONDS = 4;
/* A unit this slow has a JVM to itself. The others of its class share one. */
static const double SLOW_SECONDS = 1;
/* A quicker one that can see what a judge left in static fields is never left out, since it may read what it finds. */
static const double QUICK_SECONDS = 0.25;
/* With this many mutants that any test may notice, solos are sure to pay. */
enum { MANY_WIDE_MUTANTS = 40 };

typedef struct {
    enum { UNTRIED, RUNNING, PASSED, FAILED } state;
    mt_counts reached; /* the mutants' probes in its JVM, each with one more than the first position to pass it */
    uint32_t position; /* its own */
} solo;

struct mt_solos {
    solo *of_unit;
    double credit;     /* the seconds that may still go into solos */
    uint32_t hearings; /* that they could have shortened so far */
};

static double seconds_of(const mt_session *session, mt_indexes units) {
    double seconds = 0;
    MT_EACH (unit, units)
        seconds += session->units.items[*unit].warm_seconds;
    return seconds;
}

mt_solos *mt_solos_new(mt_session *session, mt_indexes mutants) {
    mt_solos *solos = MT_NEW(session->arena, mt_solos, 1);
    solos->of_unit = MT_NEW(session->arena, solo, session->units.count);
    size_t wide = 0;
    MT_EACH (mutant, mutants)
        wide += session->reach[*mutant].is_near_first_use;
    MT_EACH (unit, session->units) {
        solos->credit += wide >= MANY_WIDE_MUTANTS ? unit->cold_seconds : 0;
        if (!*session->classes.items[unit->test_class].name || unit->needs_fresh)
            solos->of_unit[unit - session->units.items].state = FAILED;
    }
    return solos;
}

static bool is_a_stranger(const solo *known, uint32_t probe) {
    uint32_t first = mt_count_in(known->reached, probe);
    return known->state == PASSED && (!first || first - 1 > known->position);
}

/* A slow unit may only seem to use the mutant because it shared its JVM. */
static bool wants_a_solo(const mt_session *session, uint32_t unit, uint32_t probe) {
    const solo *known = &session->solos->of_unit[unit];
    return known->state == UNTRIED || (known->state == PASSED && known->position > 0 && !is_a_stranger(known, probe) &&
                                       session->units.items[unit].cold_seconds >= SLOW_SECONDS);
}

static void note_reach(uint32_t *firsts, mt_counts counts, uint32_t position) {
    MT_EACH (count, counts)
        if (!firsts[count->probe] || firsts[count->probe] > position + 1)
            firsts[count->probe] = position + 1;
}

/* Per probe, as in a solo's `reached`. */
static uint32_t *find_firsts(const mt_session *session, mt_arena *arena, mt_indexes units, const mt_trial *search,
                             const mt_trial *trial) {
    uint32_t *firsts = MT_NEW(arena, uint32_t, session->weave->probe_count);
    MT_EACH (initialiser, search->initialisers)
        note_reach(firsts, initialiser->counts, 0);
    for (uint32_t position = 0; position < units.count; position++) {
        note_reach(firsts, trial->outcomes[position].counts, position);
        MT_EACH (initialiser, trial->initialisers)
            if (initialiser->unit == units.items[position])
                note_reach(firsts, initialiser->counts, position);
    }
    return firsts;
}

/* Takes and returns with the session's lock. */
static void run_solo(const mt_lane *lane, mt_indexes units) {
    mt_session *session = lane->session;
    mt_arena *arena = mt_arena_new();
    MT_EACH (unit, units)
        session->solos->of_unit[*unit].state = RUNNING;
    uv_mutex_unlock(&session->lock);
    double start = mt_now();
    mt_worker worker = {0};
    mt_strings names = {&session->classes.items[session->units.items[units.items[0]].test_class].name, 1, 0};
    mt_trial search = mt_worker_start(&worker, lane, &session->woven)
                          ? mt_discover(&worker, lane, arena, names, nullptr)
                          : (mt_trial){.ending = MT_STOPPED};
    mt_trial trial = {.ending = MT_STOPPED, .outcomes = MT_NEW(arena, mt_outcome, units.count)};
    mt_plan plan = {.units = units, .flags = MT_RUN_RECORDS | MT_RUN_STOPS_AT_FAILURE, .is_out_of_order = true};
    if (search.ending == MT_PASSED)
        trial = mt_try_in_order(&worker, lane, arena, &session->woven, plan);
    mt_worker_end(&worker);
    mt_note_cold_seconds(session, units, &trial);
    const uint32_t *firsts = find_firsts(session, arena, units, &search, &trial);

    uv_mutex_lock(&session->lock);
    mt_counts reached = {0};
    for (uint32_t probe = 0; probe < session->weave->probe_count; probe++)
        if (firsts[probe] && session->is_mutant_probe[probe])
            MT_PUSH(session->arena, reached, (mt_count){probe, firsts[probe]});
    for (uint32_t position = 0; position < units.count; position++) {
        solo *known = &session->solos->of_unit[units.items[position]];
        *known = (solo){trial.ending == MT_PASSED || position < trial.at ? PASSED : FAILED, reached, position};
        known->state = trial.ending == MT_FAILED && position > trial.at ? UNTRIED : known->state;
    }
    session->solos->credit -= mt_now() - start;
    uv_cond_broadcast(&session->released);
    mt_arena_free(arena);
}

/* The units for the one JVM that may save most. */
static mt_indexes next_solo(const mt_session *session, mt_arena *arena, mt_indexes doubtful, uint32_t probe) {
    mt_indexes best = {0}, quick = {0};
    double most = 0, seconds = 0;
    MT_EACH (index, doubtful) {
        const mt_unit *unit = &session->units.items[*index];
        if (!wants_a_solo(session, *index, probe))
            continue;
        if (unit->cold_seconds >= SLOW_SECONDS) {
            best = unit->cold_seconds > most ? (mt_indexes){index, 1, 0} : best;
            most = unit->cold_seconds > most ? unit->cold_seconds : most;
            continue;
        }
        if (quick.count && session->units.items[quick.items[0]].test_class != unit->test_class) {
            quick = (mt_indexes){0};
            seconds = 0;
        }
        MT_PUSH(arena, quick, *index);
        seconds += unit->cold_seconds;
        if (seconds > most) {
            best = quick;
            most = seconds;
        }
    }
    /* Once they have cost as much as their JVM will. */
    return most * (session->solos->hearings + 1) >= MT_JVM_START_SECONDS ? best : (mt_indexes){0};
}

static bool is_any_running(const mt_session *session, mt_indexes units) {
    MT_EACH (unit, units)
        if (session->solos->of_unit[*unit].state == RUNNING)
            return true;
    return false;
}

/* The candidates that only a solo can speak for. */
static mt_indexes find_doubtful(const mt_session *session, mt_arena *arena, uint32_t mutant, mt_indexes candidates) {
    bool *is_needed = MT_NEW(arena, bool, session->units.count);
    mt_indexes judges = mt_judges_of(session, arena, mutant), users = mt_copy_indexes(arena, judges), doubtful = {0};
    mt_add_users(session, arena, &users);
    MT_EACH (unit, users)
        is_needed[*unit] = session->units.items[*unit].cold_seconds < QUICK_SECONDS;
    MT_EACH (unit, judges)
        is_needed[*unit] = true;
    MT_EACH (dependent, session->dependents)
        for (uint32_t unit = session->units.items[*dependent].needs_from; unit <= *dependent; unit++)
            is_needed[unit] = true;
    MT_EACH (unit, candidates)
        if (!is_needed[*unit])
            MT_PUSH(arena, doubtful, *unit);
    return doubtful;
}

mt_indexes mt_without_strangers(const mt_lane *lane, mt_arena *arena, uint32_t mutant, mt_indexes candidates) {
    mt_session *session = lane->session;
    mt_solos *solos = session->solos;
    uint32_t probe = session->weave->mutants[mutant].reach;
    mt_indexes doubtful = find_doubtful(session, arena, mutant, candidates), kept = {0};
    if (session->launch.job->options.isolate || seconds_of(session, doubtful) < LEAST_GAIN_SECONDS)
        return candidates;
    uv_mutex_lock(&session->lock);
    for (mt_indexes units; solos->credit > 0 && !mt_crew_is_stopping(session->crew) &&
                           (units = next_solo(session, arena, doubtful, probe)).count;)
        run_solo(lane, units);
    while (is_any_running(session, doubtful))
        uv_cond_wait(&session->released, &session->lock);
    const uint32_t *next = doubtful.items;
    MT_EACH (unit, candidates) {
        bool is_doubtful = next < doubtful.items + doubtful.count && *next == *unit;
        next += is_doubtful;
        if (!is_doubtful || !is_a_stranger(&solos->of_unit[*unit], probe))
            MT_PUSH(arena, kept, *unit);
        if (is_doubtful && wants_a_solo(session, *unit, probe))
            solos->credit += session->units.items[*unit].warm_seconds;
    }
    solos->hearings++;
    uv_mutex_unlock(&session->lock);
    return kept;
}
