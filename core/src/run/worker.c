#include "run/worker.h"

#include "base/containers.h"
#include "run/selection.h"

bool mt_worker_start(mt_worker *worker, const mt_lane *lane, const mt_form *form) {
    mt_session *session = lane->session;
    mt_error err;
    if (!mt_jvm_start(&worker->jvm, session->guard, &session->launch, form, lane->number, &err)) {
        mt_crew_fail(session->crew, &err);
        return false;
    }
    mt_jvm_send(worker->jvm, mt_worker_settings(&session->launch));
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
