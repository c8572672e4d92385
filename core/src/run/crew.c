#include "run/crew.h"

#include <string.h>
#include <uv.h>

enum { NEWS_NANOSECONDS = 50 * 1000 * 1000, MOST_WARNINGS = 20 };

struct mt_crew {
    const mt_observer *observer;
    mt_arena *arena;
    uv_mutex_t lock;
    uv_cond_t one_finished;
    uint32_t working;
    atomic_bool failed;
    mt_error failure;
    mt_strings warnings;
    mt_indexes verdicts;
    size_t warnings_told, verdicts_told;
    atomic_size_t done, total;
};

typedef struct {
    mt_crew *crew;
    uv_thread_t thread;
    void (*work)(void *context, uint32_t n);
    void *context;
    uint32_t n;
} member;

mt_crew *mt_crew_new(const mt_observer *observer) {
    mt_arena *arena = mt_arena_new();
    mt_crew *crew = MT_NEW(arena, mt_crew, 1);
    crew->arena = arena;
    crew->observer = observer;
    uv_mutex_init(&crew->lock);
    uv_cond_init(&crew->one_finished);
    return crew;
}

void mt_crew_free(mt_crew *crew) {
    uv_mutex_destroy(&crew->lock);
    uv_cond_destroy(&crew->one_finished);
    mt_arena_free(crew->arena);
}

static void work_then_leave(void *argument) {
    member *self = argument;
    self->work(self->context, self->n);
    uv_mutex_lock(&self->crew->lock);
    self->crew->working--;
    uv_cond_signal(&self->crew->one_finished);
    uv_mutex_unlock(&self->crew->lock);
}

/* Waits a moment for news and tells it. False once there can be no more. */
static bool tell_news(mt_crew *crew) {
    const mt_observer *observer = crew->observer;
    uv_mutex_lock(&crew->lock);
    if (crew->working)
        uv_cond_timedwait(&crew->one_finished, &crew->lock, NEWS_NANOSECONDS);
    /* An arena never moves what a list held before it grew, so these stay readable without the lock. */
    mt_strings warnings = crew->warnings;
    mt_indexes verdicts = crew->verdicts;
    bool working = crew->working > 0;
    uv_mutex_unlock(&crew->lock);
    for (; crew->warnings_told < warnings.count; crew->warnings_told++)
        observer->warning(observer->context, warnings.items[crew->warnings_told]);
    for (; crew->verdicts_told < verdicts.count; crew->verdicts_told++)
        observer->verdict(observer->context, verdicts.items[crew->verdicts_told]);
    size_t done = crew->done, total = crew->total;
    observer->progress(observer->context, done < total ? done : total, total);
    return working;
}

bool mt_crew_work(mt_crew *crew, uint32_t count, void (*work)(void *context, uint32_t n), void *context,
                  mt_error *err) {
    uv_mutex_lock(&crew->lock);
    member *members = MT_NEW(crew->arena, member, count);
    int cause = 0;
    while (crew->working < count && !cause) {
        member *next = &members[crew->working];
        *next = (member){.crew = crew, .work = work, .context = context, .n = crew->working};
        cause = uv_thread_create(&next->thread, work_then_leave, next);
        crew->working += !cause;
    }
    uint32_t started = crew->working;
    uv_mutex_unlock(&crew->lock);
    if (cause) {
        mt_fail(err, MT_BAD_INPUT, "Cannot start a thread: %s. Use fewer --workers.", uv_strerror(cause));
        mt_crew_fail(crew, err);
    }
    while (tell_news(crew))
        continue;
    for (uint32_t n = 0; n < started; n++)
        uv_thread_join(&members[n].thread);
    if (*crew->observer->interrupted)
        return mt_fail(err, MT_INTERRUPTED, "The run was interrupted.");
    if (crew->failed)
        *err = crew->failure;
    return !crew->failed;
}

void mt_crew_fail(mt_crew *crew, const mt_error *err) {
    if (!atomic_exchange(&crew->failed, true))
        crew->failure = *err;
}

bool mt_crew_is_stopping(const mt_crew *crew) {
    return crew->failed || *crew->observer->interrupted;
}

void mt_crew_warn(mt_crew *crew, const char *message) {
    uv_mutex_lock(&crew->lock);
    if (crew->warnings.count < MOST_WARNINGS && !mt_strings_have(crew->warnings, message))
        MT_PUSH(crew->arena, crew->warnings, mt_strdup(crew->arena, message));
    uv_mutex_unlock(&crew->lock);
}

bool mt_crew_has_warned_of(mt_crew *crew, const char *name) {
    bool has_warned = false;
    uv_mutex_lock(&crew->lock);
    MT_EACH (warning, crew->warnings)
        has_warned |= strstr(*warning, name) != nullptr;
    uv_mutex_unlock(&crew->lock);
    return has_warned;
}

void mt_crew_announce(mt_crew *crew, uint32_t mutant) {
    uv_mutex_lock(&crew->lock);
    MT_PUSH(crew->arena, crew->verdicts, mutant);
    uv_mutex_unlock(&crew->lock);
}

void mt_crew_count(mt_crew *crew, size_t done, size_t total) {
    crew->done = done;
    crew->total = total;
}

void mt_crew_step(mt_crew *crew) {
    crew->done++;
}
