#include "run/docket.h"

#include "classfile/names.h"
#include "run/clock.h"
#include "run/examine.h"
#include "run/solo.h"
#include "run/warming.h"

#include <stdlib.h>

/* Puts such mutants first, since any that is missed takes a fresh JVM and the whole suite. */
static const double INITIALISER_SECONDS = 1e6;
/* With this much looping ahead of each lane, a new worker with the C2 compiler pays for itself. */
static const double C2_SECONDS = 6;

typedef struct {
    mt_matter matter;
    double seconds; /* if no test catches it */
} item;

typedef struct {
    mt_session *session;
    mt_ranking *ranking;
    MT_LIST(item) items;
    struct {
        MT_LIST(item *) items;
        size_t next;
    } queues[MT_DECIDED];
    double long_seconds; /* of all that has come to MT_LONG */
    bool *was_audited;   /* per unit */
    const char **files;  /* per lane: the source file of its mutant */
    mt_ruled *ruled;
    void *context;
} docket;

static int longest_first(const void *left, const void *right) {
    const item *a = left, *b = right;
    return a->seconds != b->seconds ? (a->seconds < b->seconds) - (a->seconds > b->seconds)
                                    : (a->matter.mutant > b->matter.mutant) - (a->matter.mutant < b->matter.mutant);
}

static void enqueue(docket *self, item *taken, mt_stage next) {
    mt_arena *arena = self->session->arena;
    taken->matter.lead.why = taken->matter.lead.why ? mt_strdup(arena, taken->matter.lead.why) : nullptr;
    taken->matter.lead.reason = taken->matter.lead.reason ? mt_strdup(arena, taken->matter.lead.reason) : nullptr;
    taken->matter.lead.trace = mt_copy_indexes(arena, taken->matter.lead.trace);
    taken->matter.lead.heirs.units = mt_copy_indexes(arena, taken->matter.lead.heirs.units);
    taken->matter.lead.suspects = (mt_indexes){0};
    if (next == MT_LONG) {
        taken->seconds = mt_long_seconds(self->session, taken->matter.mutant);
        self->long_seconds += taken->seconds;
    }
    MT_PUSH(arena, self->queues[next].items, taken);
}

static bool is_waiting(const docket *self, mt_stage stage) {
    return self->queues[stage].next < self->queues[stage].items.count;
}

/* A new worker must also do all first-use work again. */
static bool wants_c2(const docket *self, const mt_lane *lane) {
    double price = C2_SECONDS + 2 * self->session->first_use_seconds;
    return !lane->optimises && self->long_seconds > price * (double)self->session->lanes.count;
}

static bool suits(const docket *self, const mt_lane *lane, mt_stage stage) {
    /* A worker that is about to be replaced has its last kind of job first. */
    if (stage == MT_LONG)
        return wants_c2(self, lane) ? !is_waiting(self, MT_RELOAD) : !lane->warm.has_reloaded;
    return stage != MT_PUT_OFF || !lane->warm.has_reloaded;
}

/* What a lane adds to a queue it is still there to take, so it can leave once it finds nothing. */
static mt_stage most_urgent(const docket *self, const mt_lane *lane) {
    mt_stage last_resort = MT_DECIDED;
    for (mt_stage stage = MT_FRESH; stage < MT_DECIDED; stage++) {
        if (is_waiting(self, stage) && suits(self, lane, stage))
            return stage;
        last_resort = is_waiting(self, stage) && last_resort == MT_DECIDED ? stage : last_resort;
    }
    return last_resort;
}

static const char *file_of(const docket *self, const item *each) {
    return self->session->launch.project->mutants.items[each->matter.mutant].source_file;
}

/* Mutants of one file meet the same tests, and a catch is confirmed while no other lane runs those. */
static item *take(docket *self, uint32_t lane, mt_stage stage) {
    enum { LOOK_AHEAD = 400 };
    item **front = &self->queues[stage].items.items[self->queues[stage].next++], **chosen = front;
    size_t left = self->queues[stage].items.count - self->queues[stage].next + 1;
    self->files[lane] = nullptr;
    for (size_t ahead = 0; stage == MT_WARM && ahead < left && ahead < LOOK_AHEAD; ahead++) {
        bool is_taken = false;
        for (size_t other = 0; other < self->session->lanes.count; other++)
            is_taken |= mt_same(self->files[other], file_of(self, front[ahead]));
        if (!is_taken || front[ahead]->seconds >= INITIALISER_SECONDS) {
            chosen = front + ahead;
            break;
        }
    }
    for (size_t ahead = 0; stage == MT_LONG && ahead < left && ahead < LOOK_AHEAD; ahead++)
        chosen = front[ahead]->seconds > (*chosen)->seconds ? front + ahead : chosen;
    item *taken = *chosen;
    memmove(front + 1, front, (chosen - front) * sizeof(item *));
    self->files[lane] = file_of(self, taken);
    return taken;
}

static void work(void *context, uint32_t n) {
    docket *self = context;
    mt_session *session = self->session;
    mt_lane *lane = &session->lanes.items[n];
    uv_mutex_lock(&session->lock);
    for (mt_stage now; !mt_crew_is_stopping(session->crew) && (now = most_urgent(self, lane)) != MT_DECIDED;) {
        item *taken = take(self, n, now);
        bool gets_c2 = now == MT_LONG && wants_c2(self, lane);
        uv_mutex_unlock(&session->lock);
        lane->optimises |= gets_c2;
        if (gets_c2 || (lane->warm.has_reloaded && mt_needs_a_warm_worker(now)))
            mt_worker_end(&lane->warm);
        mt_arena *arena = mt_arena_new();
        double start = mt_now();
        mt_stage next = mt_hear(lane, arena, self->ranking, &taken->matter, now);
        taken->matter.seconds += mt_now() - start;
        mt_sort_indexes(&taken->matter.lead.trace);
        uv_mutex_lock(&session->lock);
        if (next != MT_DECIDED) {
            enqueue(self, taken, next);
        } else if (!mt_crew_is_stopping(session->crew)) {
            self->ruled(self->context, &taken->matter);
            taken->matter.lead.trace = (mt_indexes){0};
            mt_crew_step(session->crew);
        }
        mt_arena_free(arena);
    }
    uv_mutex_unlock(&session->lock);
}

static bool is_a_catch(const item *each) {
    return each->matter.ruling.result == MT_CAUGHT || each->matter.ruling.result == MT_TIMED_OUT;
}

/* A fresh JVM shares the disk. A test that a file left there now fails for good must not go on catching. */
static void audit(void *context, uint32_t n) {
    docket *self = context;
    mt_session *session = self->session;
    mt_arena *arena = mt_arena_new();
    MT_EACH (each, self->items) {
        if (!is_a_catch(each) || !each->matter.ruling.fresh_jvm || self->was_audited[each->matter.ruling.unit])
            continue;
        mt_unit *unit = &session->units.items[each->matter.ruling.unit];
        self->was_audited[each->matter.ruling.unit] = true;
        if (unit->needs_fresh || !mt_passes_warm(&session->lanes.items[n], arena, each->matter.ruling.unit, MT_ALONE))
            unit->is_suspect = true;
    }
    mt_examine_suspects(&session->lanes.items[n], arena);
    mt_arena_free(arena);
}

static size_t reopen_doubted_catches(docket *self) {
    const mt_session *session = self->session;
    size_t reopened = 0;
    MT_EACH (each, self->items) {
        const mt_unit *unit = is_a_catch(each) ? &session->units.items[each->matter.ruling.unit] : nullptr;
        bool may_be_a_clash = unit && each->matter.ruling.result == MT_CAUGHT &&
                              !each->matter.ruling.was_confirmed_alone && session->lanes.count > 1 &&
                              session->classes.items[unit->test_class].may_clash;
        if (unit && (unit->is_left_out || may_be_a_clash)) {
            each->matter.ruling.result = MT_PENDING;
            reopened++;
        }
    }
    return reopened;
}

bool mt_judge_docket(mt_session *session, mt_indexes mutants, mt_ruled *ruled, void *context, mt_error *err) {
    docket self = {.session = session, .ranking = mt_ranking_new(session), .ruled = ruled, .context = context};
    session->is_judging = true;
    session->solos = mt_solos_new(session, mutants);
    self.files = MT_NEW(session->arena, const char *, session->lanes.count);
    self.was_audited = MT_NEW(session->arena, bool, session->units.count);
    MT_EACH (mutant, mutants) {
        item added = {.matter.mutant = *mutant,
                      .seconds = session->reach[*mutant].changes_initialiser ? INITIALISER_SECONDS : 0};
        MT_EACH (unit, session->reach[*mutant].changed_by)
            added.seconds += session->units.items[*unit].warm_seconds;
        MT_PUSH(session->arena, self.items, added);
    }
    if (self.items.count)
        qsort(self.items.items, self.items.count, sizeof(item), longest_first);
    for (size_t open = mutants.count; open; open = reopen_doubted_catches(&self)) {
        MT_EACH (each, self.items)
            if (each->matter.ruling.result == MT_PENDING)
                MT_PUSH(session->arena, self.queues[MT_WARM].items, each);
        mt_crew_count(session->crew, mutants.count - open, mutants.count);
        if (!mt_crew_work(session->crew, session->lanes.count, work, &self, err) ||
            !mt_crew_work(session->crew, 1, audit, &self, err))
            return false;
    }
    return true;
}
