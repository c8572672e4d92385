/* A private hold first claims what it wants, which keeps newcomers out, and then waits for the sharers to leave.
 * Those already hold all that they need, so nobody waits in a circle. */
#include "run/hold.h"

#include "run/clock.h"

#include <math.h>

static const double NOTICEABLE_SECONDS = 0.01;

static bool is_any_claimed(const mt_session *session, mt_hold hold) {
    MT_EACH (index, hold.classes)
        if (session->classes.items[*index].is_claimed)
            return true;
    return session->is_claimed;
}

static bool is_any_shared(const mt_session *session, mt_hold hold) {
    MT_EACH (index, hold.classes)
        if (session->classes.items[*index].sharers)
            return true;
    return hold.privacy == MT_ALONE && session->holders > 1;
}

static void mark(mt_session *session, mt_hold hold, bool held) {
    session->holders += held ? 1 : -1;
    if (hold.privacy == MT_ALONE)
        session->is_claimed = held;
    MT_EACH (index, hold.classes) {
        if (hold.privacy == MT_SHARED)
            session->classes.items[*index].sharers += held ? 1 : -1;
        else
            session->classes.items[*index].is_claimed = held;
        if (!held && !session->classes.items[*index].sharers)
            session->classes.items[*index].busy_until = 0;
    }
}

mt_hold mt_hold_take(mt_session *session, mt_arena *arena, mt_indexes units, mt_privacy privacy) {
    mt_hold hold = {.privacy = privacy};
    double end = mt_now();
    MT_EACH (unit, units) {
        uint32_t index = session->units.items[*unit].test_class;
        end += session->units.items[*unit].warm_seconds;
        if (!hold.classes.count || hold.classes.items[hold.classes.count - 1] != index)
            MT_PUSH(arena, hold.classes, index);
        if (hold.privacy == MT_SHARED && session->classes.items[index].may_clash)
            hold.privacy = MT_OWN_CLASS;
    }
    uv_mutex_lock(&session->lock);
    while (is_any_claimed(session, hold))
        uv_cond_wait(&session->released, &session->lock);
    mark(session, hold, true);
    while (hold.privacy != MT_SHARED && is_any_shared(session, hold))
        uv_cond_wait(&session->released, &session->lock);
    MT_EACH (index, hold.classes)
        if (end > session->classes.items[*index].busy_until)
            session->classes.items[*index].busy_until = end;
    uv_mutex_unlock(&session->lock);
    return hold;
}

void mt_hold_for_long(mt_session *session, mt_hold hold) {
    MT_EACH (index, hold.classes)
        session->classes.items[*index].busy_until = INFINITY;
}

/* A run that is well past its time may be blocked. */
static bool stays_busy(const mt_test_class *tests) {
    double until = tests->busy_until;
    return until > 0 && fabs(until - mt_now()) > NOTICEABLE_SECONDS;
}

bool mt_hold_would_wait(const mt_session *session, uint32_t unit, mt_privacy privacy) {
    if (privacy == MT_ALONE)
        MT_EACH (tests, session->classes)
            if (stays_busy(tests))
                return true;
    return stays_busy(&session->classes.items[session->units.items[unit].test_class]);
}

void mt_hold_release(mt_session *session, mt_hold hold) {
    uv_mutex_lock(&session->lock);
    mark(session, hold, false);
    uv_cond_broadcast(&session->released);
    uv_mutex_unlock(&session->lock);
}
