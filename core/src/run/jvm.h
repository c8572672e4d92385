/* jvm.h: one worker JVM: its process, its folder and its channel, a socket on loopback. Calls block, and one thread
 * uses a JVM at a time. */
#ifndef MT_JVM_H
#define MT_JVM_H
#include "run/guard.h"
#include "run/launch.h"
#include "run/wire.h"

typedef struct mt_jvm mt_jvm;

typedef enum {
    MT_JVM_REPORTED,
    MT_JVM_SILENT, /* nothing came for a moment */
    MT_JVM_EXITED, /* code in it called System.exit or halt */
    MT_JVM_DIED,   /* it was killed, crashed, did not start, ran out of disk, or sent nonsense */
} mt_jvm_event;

/* Does not wait for it to come up. `worker` counts from 1. */
bool mt_jvm_start(mt_jvm **out, mt_guard *guard, const mt_launch *launch, const mt_form *form, uint32_t worker,
                  mt_error *err);
/* Takes the stb_ds array. */
void mt_jvm_send(mt_jvm *jvm, uint8_t *bytes);
mt_jvm_event mt_jvm_wait(mt_jvm *jvm, mt_report *report, mt_arena *arena, uint32_t positions);
int mt_jvm_exit_status(const mt_jvm *jvm);
/* How it ended, and the last of its output. */
const char *mt_jvm_last_words(const mt_jvm *jvm, mt_arena *arena);
/* Ends it and all that it started. An idle JVM is first asked, so that the tests' shutdown hooks run. Accepts nullptr.
 */
void mt_jvm_end(mt_jvm *jvm, bool is_idle);
#endif
