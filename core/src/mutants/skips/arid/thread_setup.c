/* A thread's name and priority. Whether it is a daemon, and who handles its failures, is behaviour. */
#include "mutants/skips/skip.h"

static bool is_sink(mt_inquiry *in, uint32_t at) {
    const char *owner = mt_calls(in, at, nullptr, "setName setPriority") ? mt_library_owner(in, at) : nullptr;
    return owner && mt_among(owner, "java/lang/Thread java/util/concurrent/ForkJoinWorkerThread");
}

static bool takes(mt_inquiry *in, uint32_t at, uint32_t operand) {
    const char *owner = in->code[at].constant->owner;
    if (!operand || !mt_begins(owner, "java/lang/Thread"))
        return false;
    return mt_begins(owner, "java/lang/Thread$Builder")
               ? mt_calls(in, at, nullptr, "name priority")
               : mt_calls(in, at, "java/lang/Thread", "<init>") &&
                     mt_begins(mt_operand_type(in, at, operand), "Ljava/lang/String;");
}

const mt_skip_rule mt_skip_thread_setup = {MT_SKIP_ARID, "thread-setup", "only sets a thread's name or priority",
                                           .is_sink = is_sink, .takes = takes};
