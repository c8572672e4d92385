#include "run/again.h"

#include "run/clock.h"
#include "run/reach.h"

/* A unit that takes longer than this in both orders may be spared. */
static const double SLOW_SECONDS = 0.5;
/* A class that takes longer than this is not run a third time for the sake of one of its units. */
static const double QUICK_SECONDS = 0.1;
/* A class that takes longer than this runs again in several shares, so that both lanes have work. */
static const double SHARE_SECONDS = 1;

enum { MOST_THIRD_RUNS = 30 };

/* Units of one class. Their first is the class's, since all count what it does before it starts. */
typedef struct {
    mt_indexes units;
    bool borrows_first; /* which another share answers for */
    double seconds;
} share;

typedef struct {
    mt_session *session;
    mt_recording *recording;
    mt_arena **arenas;
    bool *is_spared; /* per unit */
    MT_LIST(share) shares;
    atomic_uint next_share;
} recorder;

static bool run_recorded(mt_lane *lane, mt_arena *arena, share part, mt_outcome *outcomes) {
    mt_indexes units = part.units;
    if (!mt_worker_start(&lane->warm, lane, &lane->session->woven))
        return false;
    mt_plan plan = {.units = units, .flags = MT_RUN_RECORDS | MT_RUN_STREAMS, .is_out_of_order = true};
    mt_trial trial = mt_try(&lane->warm, lane, arena, plan);
    for (uint32_t position = part.borrows_first; position < units.count; position++) {
        outcomes[units.items[position]] = trial.outcomes[position];
        if (trial.ending > MT_SPUN && position >= trial.at)
            outcomes[units.items[position]].failure = trial.reason;
    }
    return trial.ending != MT_STOPPED;
}

/* A second run that differs from the first shows first-use code, or else chance. A third tells which. */
static mt_indexes worth_a_third_run(recorder *self, mt_arena *arena, share part) {
    mt_indexes units = part.units;
    mt_indexes differing = mt_one_unit(arena, units.items[0]); /* the first shares its set-up with the others */
    double seconds = 0;
    bool any = false;
    for (const uint32_t *unit = units.items + part.borrows_first; unit < units.items + units.count; unit++) {
        mt_outcome *first = &self->recording->first[*unit], *second = &self->recording->second[*unit];
        mt_difference difference = mt_compare_counts(&first->counts, &second->counts);
        seconds += second->seconds;
        if (second->failure || difference == MT_SAME_COUNTS ||
            (difference == MT_OTHER_COUNTS && second->seconds > 5 * QUICK_SECONDS))
            continue;
        MT_PUSH(arena, differing, *unit);
        any = true;
    }
    mt_sort_indexes(&differing);
    return !any ? (mt_indexes){0} : seconds < QUICK_SECONDS ? units : differing;
}

static void add_shares(recorder *self, mt_indexes units, bool borrows_first) {
    mt_arena *arena = self->arenas[0];
    const mt_outcome *first = self->recording->first;
    /* Each share pays for the class's set-up and its first unit. */
    double overhead = first[units.items[0]].seconds;
    share part = {.units = mt_one_unit(arena, units.items[0]), .borrows_first = borrows_first};
    for (size_t i = 1; i < units.count; i++) {
        if (part.seconds > SHARE_SECONDS + 4 * overhead) {
            MT_PUSH(arena, self->shares, part);
            part = (share){.units = mt_one_unit(arena, units.items[0]), .borrows_first = true};
        }
        MT_PUSH(arena, part.units, units.items[i]);
        part.seconds += first[units.items[i]].seconds;
    }
    MT_PUSH(arena, self->shares, part);
}

static bool has_a_doubt(const recorder *self, const mt_test_class *tests) {
    for (uint32_t unit = tests->first_unit; unit < tests->first_unit + tests->unit_count; unit++)
        if (self->recording->backward[unit].failure || self->session->units.items[unit].is_suspect)
            return true;
    return false;
}

static void divide_into_shares(recorder *self) {
    mt_session *session = self->session;
    MT_EACH (tests, session->classes) {
        mt_indexes units = mt_one_unit(self->arenas[0], tests->first_unit);
        for (uint32_t unit = tests->first_unit; unit < tests->first_unit + tests->unit_count; unit++) {
            tests->has_run_again |= mt_has_a_mutant(session, self->recording->first[unit].counts);
            if (unit != tests->first_unit && !self->is_spared[unit])
                MT_PUSH(self->arenas[0], units, unit);
        }
        if (tests->has_run_again && (session->lanes.count == 1 || has_a_doubt(self, tests)))
            MT_PUSH(self->arenas[0], self->shares, (share){.units = units});
        else if (tests->has_run_again)
            add_shares(self, units, false);
    }
}

/* Whether its first run alone has differed so far, with nothing left in static fields to explain that. */
static bool is_unexplained(const mt_recording *recording, uint32_t unit) {
    mt_outcome *first = &recording->first[unit], *second = &recording->second[unit], *third = &recording->third[unit];
    return !first->changes.count && !second->failure && !third->failure &&
           mt_compare_counts(&first->counts, &second->counts) != MT_SAME_COUNTS &&
           mt_compare_counts(&second->counts, &third->counts) == MT_SAME_COUNTS;
}

static mt_indexes unexplained(const recorder *self, mt_arena *arena, share part) {
    mt_indexes units = mt_one_unit(arena, part.units.items[0]);
    for (size_t i = 1; i < part.units.count; i++)
        if (is_unexplained(self->recording, part.units.items[i]))
            MT_PUSH(arena, units, part.units.items[i]);
    return units;
}

/* A test on random data may well go the same way twice, so it gets more third runs, for as long as they are cheap. */
static bool run_thirds(const recorder *self, mt_lane *lane, mt_arena *arena, share part) {
    double start = mt_now();
    for (int runs = 0; part.units.count > part.borrows_first; runs++) {
        if (!run_recorded(lane, arena, part, self->recording->third))
            return false;
        if (runs == MOST_THIRD_RUNS || mt_now() - start > QUICK_SECONDS)
            break;
        part.units = unexplained(self, arena, part);
        part.borrows_first = part.borrows_first || !is_unexplained(self->recording, part.units.items[0]);
    }
    return true;
}

static void run_again(void *context, uint32_t n) {
    recorder *self = context;
    mt_lane *lane = &self->session->lanes.items[n];
    mt_arena *arena = self->arenas[n];
    for (uint32_t next; (next = self->next_share++) < self->shares.count;) {
        share part = self->shares.items[next];
        bool is_warm = true;
        MT_EACH (unit, part.units)
            is_warm &= mt_is_warmed(&lane->warm, *unit);
        if ((!is_warm && !run_recorded(lane, arena, part, self->recording->second)) ||
            !run_recorded(lane, arena, part, self->recording->second))
            return;
        part.units = worth_a_third_run(self, arena, part);
        if (!run_thirds(self, lane, arena, part))
            return;
    }
}

/* The first of a class runs in each of its shares anyway. */
static bool may_be_spared(const recorder *self, uint32_t index) {
    const mt_unit *unit = &self->session->units.items[index];
    const mt_test_class *tests = &self->session->classes.items[unit->test_class];
    const mt_outcome *first = &self->recording->first[index], *backward = &self->recording->backward[index];
    return first->seconds > SLOW_SECONDS && backward->seconds > SLOW_SECONDS && !first->changes.count &&
           index != tests->first_unit && !has_a_doubt(self, tests);
}

/* Its own test method is the one place where it may go alone. */
static bool keeps_to(const recorder *self, uint32_t unit, const bool *is_trodden) {
    const mt_session *session = self->session;
    uint32_t own = MT_NO_PROBE;
    MT_EACH (count, self->recording->first[unit].counts) {
        if (is_trodden[count->probe] || count->probe == own)
            continue;
        const mt_woven_method *method = &session->weave->methods.items[session->method_of[count->probe]];
        if (own != MT_NO_PROBE || !mt_is_of_the_tests(session, &session->weave->classes.items[method->owner]))
            return false;
        own = count->probe;
    }
    return true;
}

static void tread(bool *is_trodden, mt_counts counts) {
    MT_EACH (count, counts)
        is_trodden[count->probe] = true;
}

/* In the hope that the others do again what they did at first. */
static void choose_the_spared(recorder *self) {
    const mt_session *session = self->session;
    bool *is_trodden = MT_NEW(self->arenas[0], bool, session->weave->probe_count);
    for (uint32_t unit = 0; unit < session->units.count; unit++)
        if (!may_be_spared(self, unit))
            tread(is_trodden, self->recording->first[unit].counts);
    for (uint32_t unit = 0; unit < session->units.count; unit++) {
        self->is_spared[unit] = may_be_spared(self, unit) && keeps_to(self, unit, is_trodden);
        if (!self->is_spared[unit])
            tread(is_trodden, self->recording->first[unit].counts);
    }
}

/* Per probe: whether second runs passed it, and no unit did so only at first. */
static bool *find_steady_probes(const recorder *self) {
    const mt_session *session = self->session;
    mt_outcome *first = self->recording->first, *second = self->recording->second;
    bool *is_steady = MT_NEW(self->arenas[0], bool, session->weave->probe_count);
    for (uint32_t unit = 0; unit < session->units.count; unit++)
        tread(is_steady, second[unit].counts);
    for (uint32_t unit = 0; unit < session->units.count; unit++)
        if (second[unit].seconds > 0 && mt_compare_counts(&first[unit].counts, &second[unit].counts) == MT_LOST_PROBES)
            MT_EACH (count, first[unit].counts)
                is_steady[count->probe] &= mt_count_in(second[unit].counts, count->probe) > 0;
    return is_steady;
}

/* Shares out those that were spared in vain. */
static void recall_the_spared(recorder *self) {
    const mt_session *session = self->session;
    const bool *is_steady = find_steady_probes(self);
    MT_EACH (tests, session->classes) {
        mt_indexes units = mt_one_unit(self->arenas[0], tests->first_unit);
        for (uint32_t unit = tests->first_unit; unit < tests->first_unit + tests->unit_count; unit++)
            if (self->is_spared[unit] && !keeps_to(self, unit, is_steady))
                MT_PUSH(self->arenas[0], units, unit);
        if (tests->has_run_again && units.count > 1)
            add_shares(self, units, true);
    }
}

bool mt_record_again(mt_session *session, mt_recording *recording, mt_arena **arenas, uint32_t lanes, mt_error *err) {
    recorder self = {.session = session, .recording = recording, .arenas = arenas};
    self.is_spared = MT_NEW(arenas[0], bool, session->units.count);
    choose_the_spared(&self);
    divide_into_shares(&self);
    if (!mt_crew_work(session->crew, lanes, run_again, &self, err))
        return false;
    self.next_share = self.shares.count = 0;
    recall_the_spared(&self);
    return mt_crew_work(session->crew, lanes, run_again, &self, err);
}
