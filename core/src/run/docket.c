#include "run/docket.h"

#include "run/examine.h"
#include "run/reach.h"
#include "run/warm.h"

#include <stdlib.h>

typedef struct {
    uint32_t mutant;
    double seconds; /* if no test catches it */
    mt_ruling ruling;
} item;

typedef struct {
    mt_session *session;
    mt_ranking *ranking;
    MT_LIST(item) items;
    atomic_size_t next;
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
static mt_ruling isolate(const mt_lane *lane, mt_arena *arena, uint32_t mutant) {
    const mt_reach *reach = &lane->session->reach[mutant];
    mt_ruling ruling = mt_judge_fresh(lane, arena, mutant, (mt_lead){"--isolate", true, MT_NO_UNIT, MT_PASSED, NULL});
    bool is_judge = reach->changes_initialiser || reach->is_near_first_use;
    mt_indexes judges = mt_judges_of(lane->session, arena, mutant);
    MT_EACH (unit, judges)
        is_judge |= *unit == ruling.unit;
    if (ruling.result == MT_CAUGHT && !is_judge)
        ruling.reason = mt_format(arena, "side effect on a test that does not reach it: %s", ruling.reason);
    return ruling;
}

static mt_ruling judge(const docket *self, mt_lane *lane, mt_arena *arena, uint32_t mutant) {
    const mt_session *session = self->session;
    const mt_reach *reach = &session->reach[mutant];
    if (session->launch.job->options.isolate)
        return isolate(lane, arena, mutant);
    mt_lead lead = {.unit = MT_NO_UNIT, .needs_whole_suite = reach->changes_initialiser || reach->is_near_first_use};
    if (reach->is_near_first_use)
        lead.why = "it is in or near code that runs only on first use";
    else if (!session->weave->mutants[mutant].switchable)
        lead.why = "its method is too large to weave";
    if (!lead.why) {
        /* An initialiser does not run again, so a warm run is harmless, and it finds the test to try first. */
        lead.why = reach->changes_initialiser ? "a class initialiser reaches it" : NULL;
        mt_ruling ruling = mt_judge_warm(lane, arena, self->ranking, mutant, &lead);
        if (ruling.result != MT_PENDING && !reach->changes_initialiser)
            return ruling;
        if (ruling.result == MT_CAUGHT)
            lead = (mt_lead){lead.why, true, ruling.unit, MT_FAILED, ruling.reason};
    } else {
        mt_indexes judges = mt_judges_of(session, arena, mutant);
        mt_rank(self->ranking, arena, mutant, judges);
        lead.unit = judges.count ? judges.items[0] : MT_NO_UNIT;
    }
    return mt_judge_fresh(lane, arena, mutant, lead);
}

static void work(void *context, uint32_t n) {
    docket *self = context;
    mt_session *session = self->session;
    for (size_t next; !mt_crew_is_stopping(session->crew) && (next = self->next++) < self->items.count;) {
        item *taken = &self->items.items[next];
        if (taken->ruling.result != MT_PENDING)
            continue;
        mt_arena *arena = mt_arena_new();
        taken->ruling = judge(self, &session->lanes.items[n], arena, taken->mutant);
        if (taken->ruling.result == MT_CAUGHT)
            mt_ranking_learn(self->ranking, taken->mutant, taken->ruling.unit);
        uv_mutex_lock(&session->lock);
        if (!mt_crew_is_stopping(session->crew))
            self->ruled(self->context, taken->mutant, &taken->ruling);
        uv_mutex_unlock(&session->lock);
        mt_crew_step(session->crew);
        mt_arena_free(arena);
    }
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
        item added = {.mutant = *mutant};
        MT_EACH (unit, session->reach[*mutant].changed_by)
            added.seconds += session->units.items[*unit].warm_seconds;
        MT_PUSH(session->arena, self.items, added);
    }
    if (self.items.count)
        qsort(self.items.items, self.items.count, sizeof(item), longest_first);
    for (size_t open = mutants.count; open; open = reopen_doubted_catches(&self)) {
        self.next = 0;
        mt_crew_count(session->crew, mutants.count - open, mutants.count);
        if (!mt_crew_work(session->crew, session->lanes.count, work, &self, err) ||
            !mt_crew_work(session->crew, 1, audit, &self, err))
            return false;
    }
    return true;
}
