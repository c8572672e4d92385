#include "run/docket.h"

#include "run/examine.h"
#include "run/reach.h"
#include "run/warm.h"

#include <stdlib.h>

/* Puts such mutants first, since any that is missed takes a fresh JVM and the whole suite. */
static const double INITIALISER_SECONDS = 1e6;

typedef struct {
    uint32_t mutant;
    double seconds; /* if no test catches it */
    mt_lead lead;
    mt_ruling ruling;
} item;

/* Most urgent first: a fresh JVM takes long, and would leave the other lanes idle at the end. */
typedef enum { FRESH, WARM, PUT_OFF, RELOAD, DECIDED } stage;

typedef struct {
    mt_session *session;
    mt_ranking *ranking;
    MT_LIST(item) items;
    struct {
        MT_LIST(item *) items;
        size_t next;
    } queues[DECIDED];
    bool *was_audited; /* per unit */
    mt_ruled *ruled;
    void *context;
} docket;

static int longest_first(const void *left, const void *right) {
    const item *a = left, *b = right;
    return a->seconds != b->seconds ? (a->seconds < b->seconds) - (a->seconds > b->seconds)
                                    : (a->mutant > b->mutant) - (a->mutant < b->mutant);
}

/* The oracle: whatever the recording says, the whole suite runs. */
static mt_ruling isolate(mt_lane *lane, mt_arena *arena, uint32_t mutant) {
    const mt_reach *reach = &lane->session->reach[mutant];
    mt_ruling ruling = mt_judge_fresh(lane, arena, mutant,
                                      (mt_lead){.why = "--isolate", .needs_whole_suite = true, .unit = MT_NO_UNIT});
    bool is_judge = reach->changes_initialiser || reach->is_near_first_use;
    mt_indexes judges = mt_judges_of(lane->session, arena, mutant);
    MT_EACH (unit, judges)
        is_judge |= *unit == ruling.unit;
    if (ruling.result == MT_CAUGHT && !is_judge)
        ruling.reason = mt_format(arena, "side effect on a test that does not reach it: %s", ruling.reason);
    return ruling;
}

/* Returns the stage that the mutant goes on to. */
static stage hear_warm(const docket *self, mt_lane *lane, mt_arena *arena, item *taken, bool may_put_off) {
    const mt_session *session = self->session;
    const mt_reach *reach = &session->reach[taken->mutant];
    mt_lead *lead = &taken->lead;
    *lead = (mt_lead){.unit = MT_NO_UNIT, .needs_whole_suite = reach->changes_initialiser || reach->is_near_first_use};
    if (session->launch.job->options.isolate)
        return FRESH;
    if (reach->is_near_first_use || !session->weave->mutants[taken->mutant].switchable) {
        lead->why = reach->is_near_first_use ? "it is in or near code that runs only on first use"
                                             : "its method is too large to weave";
        return FRESH;
    }
    /* An initialiser does not run again, so a warm run is harmless, and it finds the test to try first. */
    lead->why = reach->changes_initialiser ? "a class initialiser reaches it" : NULL;
    taken->ruling = mt_judge_warm(lane, arena, self->ranking, taken->mutant, lead, may_put_off);
    if (taken->ruling.unit != MT_NO_UNIT)
        mt_ranking_learn(self->ranking, taken->mutant, taken->ruling.unit);
    if (taken->ruling.result == MT_PENDING && taken->ruling.unit != MT_NO_UNIT)
        return PUT_OFF;
    if (!reach->changes_initialiser)
        return taken->ruling.result == MT_PENDING ? FRESH : DECIDED;

    if (taken->ruling.result == MT_CAUGHT)
        *lead = (mt_lead){lead->why, true, taken->ruling.unit, MT_FAILED, taken->ruling.reason, false};
    else if (taken->ruling.result == MT_TIMED_OUT)
        *lead = (mt_lead){lead->why, true, taken->ruling.unit, MT_SPUN, NULL, false};
    else if (lead->unit == MT_NO_UNIT)
        lead->unit = reach->initialised_by;
    lead->may_reload = lead->ending == MT_FAILED || !reach->changed_by.count;
    return lead->may_reload ? RELOAD : FRESH;
}

static stage hear_fresh(const docket *self, mt_lane *lane, mt_arena *arena, item *taken) {
    if (self->session->launch.job->options.isolate) {
        taken->ruling = isolate(lane, arena, taken->mutant);
        return DECIDED;
    }
    if (taken->lead.unit == MT_NO_UNIT && self->session->reach[taken->mutant].is_near_first_use) {
        mt_indexes judges = mt_judges_of(self->session, arena, taken->mutant);
        mt_rank(self->ranking, arena, taken->mutant, judges);
        taken->lead.unit = judges.count ? judges.items[0] : MT_NO_UNIT;
    }
    taken->ruling = mt_judge_fresh(lane, arena, taken->mutant, taken->lead);
    if (taken->ruling.result == MT_CAUGHT)
        mt_ranking_learn(self->ranking, taken->mutant, taken->ruling.unit);
    return DECIDED;
}

static void enqueue(docket *self, item *taken, stage next) {
    mt_arena *arena = self->session->arena;
    taken->lead.why = taken->lead.why ? mt_strdup(arena, taken->lead.why) : NULL;
    taken->lead.reason = taken->lead.reason ? mt_strdup(arena, taken->lead.reason) : NULL;

    MT_PUSH(arena, self->queues[next].items, taken);
}

/* What a lane adds to a queue it is still there to take, so it can leave once it finds nothing. */
static stage most_urgent(const docket *self, const mt_lane *lane) {
    stage now = FRESH;
    while (now < DECIDED &&
           (self->queues[now].next == self->queues[now].items.count || (now == PUT_OFF && lane->warm.has_reloaded)))
        now++;
    return now;
}
static void work(void *context, uint32_t n) {
    docket *self = context;
    mt_session *session = self->session;
    mt_lane *lane = &session->lanes.items[n];
    if (lane->warm.has_reloaded)
        mt_worker_end(&lane->warm);
    uv_mutex_lock(&session->lock);
    for (stage now; !mt_crew_is_stopping(session->crew) && (now = most_urgent(self, lane)) != DECIDED;) {
        item *taken = self->queues[now].items.items[self->queues[now].next++];
        uv_mutex_unlock(&session->lock);
        mt_arena *arena = mt_arena_new();
        stage next = now == WARM || now == PUT_OFF ? hear_warm(self, lane, arena, taken, now == WARM)
                                                   : hear_fresh(self, lane, arena, taken);
        uv_mutex_lock(&session->lock);
        if (next != DECIDED) {
            enqueue(self, taken, next);
        } else if (!mt_crew_is_stopping(session->crew)) {
            self->ruled(self->context, taken->mutant, &taken->ruling);
            mt_crew_step(session->crew);
        }
        mt_arena_free(arena);
    }
    uv_mutex_unlock(&session->lock);
}

static bool is_a_catch(const item *each) {
    return each->ruling.result == MT_CAUGHT || each->ruling.result == MT_TIMED_OUT;
}

/* A fresh JVM shares the disk. A test that a file left there now fails for good must not go on catching. */
static void audit(void *context, uint32_t n) {
    docket *self = context;
    mt_session *session = self->session;
    mt_arena *arena = mt_arena_new();
    MT_EACH (each, self->items) {
        if (!is_a_catch(each) || !each->ruling.fresh_jvm || self->was_audited[each->ruling.unit])
            continue;
        mt_unit *unit = &session->units.items[each->ruling.unit];
        self->was_audited[each->ruling.unit] = true;
        if (unit->needs_fresh || !mt_passes_warm(&session->lanes.items[n], arena, each->ruling.unit, MT_ALONE))
            unit->is_suspect = true;
    }
    mt_examine_suspects(&session->lanes.items[n], arena);
    mt_arena_free(arena);
}

static size_t reopen_doubted_catches(docket *self) {
    const mt_session *session = self->session;
    size_t reopened = 0;
    MT_EACH (each, self->items) {
        const mt_unit *unit = is_a_catch(each) ? &session->units.items[each->ruling.unit] : NULL;
        bool may_be_a_clash = unit && each->ruling.result == MT_CAUGHT && !each->ruling.was_confirmed_alone &&
                              session->lanes.count > 1 && session->classes.items[unit->test_class].may_clash;
        if (unit && (unit->is_left_out || may_be_a_clash)) {
            each->ruling.result = MT_PENDING;
            reopened++;
        }
    }
    return reopened;
}

bool mt_judge_docket(mt_session *session, mt_indexes mutants, mt_ruled *ruled, void *context, mt_error *err) {
    docket self = {.session = session, .ranking = mt_ranking_new(session), .ruled = ruled, .context = context};
    self.was_audited = MT_NEW(session->arena, bool, session->units.count);
    MT_EACH (mutant, mutants) {
        item added = {.mutant = *mutant,
                      .seconds = session->reach[*mutant].changes_initialiser ? INITIALISER_SECONDS : 0};
        MT_EACH (unit, session->reach[*mutant].changed_by)
            added.seconds += session->units.items[*unit].warm_seconds;
        MT_PUSH(session->arena, self.items, added);
    }
    if (self.items.count)
        qsort(self.items.items, self.items.count, sizeof(item), longest_first);
    for (size_t open = mutants.count; open; open = reopen_doubted_catches(&self)) {
        MT_EACH (each, self.items)
            if (each->ruling.result == MT_PENDING)
                MT_PUSH(session->arena, self.queues[WARM].items, each);
        mt_crew_count(session->crew, mutants.count - open, mutants.count);
        if (!mt_crew_work(session->crew, session->lanes.count, work, &self, err) ||
            !mt_crew_work(session->crew, 1, audit, &self, err))
            return false;
    }
    return true;
}
