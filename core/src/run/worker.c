#include "run/worker.h"

#include "base/containers.h"
#include "run/selection.h"

static uint8_t *watch_command(const mt_weave *weave) {
    mt_arena *arena = mt_arena_new();
    mt_strings all = {0}, unannounced = {0};
    MT_EACH (cls, weave->classes) {
        MT_PUSH(arena, all, cls->name);
        if (cls->has_unannounced_statics)
            MT_PUSH(arena, unannounced, cls->name);
    }
    uint8_t *command = nullptr;
    mt_wire_int(&command, MT_WATCH);
    mt_wire_texts(&command, all);
    mt_wire_texts(&command, unannounced);
    mt_arena_free(arena);
    return command;
}

bool mt_worker_start(mt_worker *worker, const mt_lane *lane, const mt_form *form) {
    if (worker->jvm)
        return true;
    mt_session *session = lane->session;
    mt_form tuned = *form;
    tuned.optimises |= lane->optimises;
    mt_error err;
    if (session->allows_one_jvm)
        mt_worker_end(&session->lanes.items[0].warm);
    if (!mt_jvm_start(&worker->jvm, session->guard, &session->launch, &tuned, lane->number, &err)) {
        mt_crew_fail(session->crew, &err);
        return false;
    }
    mt_jvm_send(worker->jvm, mt_worker_settings(&session->launch));
    if (form->probes)
        mt_jvm_send(worker->jvm, watch_command(session->weave));
    return true;
}

static void end(mt_worker *worker, bool is_idle) {
    mt_jvm_end(worker->jvm, is_idle);
    arrfree(worker->warmed);
    *worker = (mt_worker){0};
}

void mt_worker_end(mt_worker *worker) {
    end(worker, true);
}

void mt_worker_kill(mt_worker *worker) {
    end(worker, false);
}
