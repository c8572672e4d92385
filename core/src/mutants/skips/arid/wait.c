/* How long the JDK is told to wait. The wait itself is mutated, and so is the time at which a task is scheduled. */
#include "mutants/skips/skip.h"

static const struct {
    const char *owners, *names; /* of methods whose every number and Duration is a time to wait */
} waits[] = {
    {"java/lang/Thread", "sleep join"},
    {nullptr, "wait"},
    {"java/util/concurrent/TimeUnit", "sleep timedWait timedJoin"},
    {"java/util/concurrent/locks/LockSupport java/util/concurrent/locks/Condition", "parkNanos awaitNanos"},
    {"java/lang/Process", "waitFor"},
    {"java/lang/ref/ReferenceQueue", "remove"},
    {"java/nio/channels/Selector", "select"},
    {"java/net/Socket", "connect"},
    {"java/net/http/HttpClient$Builder java/net/http/HttpRequest$Builder", "connectTimeout timeout"},
    {nullptr, "setSoTimeout setConnectTimeout setReadTimeout setQueryTimeout setLoginTimeout"},
};

static const char UNIT[] = "Ljava/util/concurrent/TimeUnit;";

static bool takes(mt_inquiry *in, uint32_t at, uint32_t operand) {
    const char *type = mt_operand_type(in, at, operand), *name = in->code[at].constant->name;
    if (*type != 'J' && *type != 'I' && !mt_begins(type, "Ljava/time/Duration;") && !mt_begins(type, UNIT))
        return false;
    const char *owner = mt_library_owner(in, at);
    if (!owner || !(mt_begins(owner, "java/") || mt_begins(owner, "javax/")))
        return false;
    for (size_t i = 0; i < sizeof waits / sizeof *waits; i++)
        if (mt_among(name, waits[i].names) && (!waits[i].owners || mt_among(owner, waits[i].owners)))
            return true;
    bool is_time = mt_begins(type, UNIT) || (*type == 'J' && mt_begins(type + 1, UNIT));
    return is_time &&
           (mt_begins(name, "await") || mt_begins(name, "try") || mt_begins(name, "poll") || mt_begins(name, "offer") ||
            mt_among(name, "get exchange invokeAll invokeAny orTimeout completeOnTimeout"));
}

const mt_skip_rule mt_skip_wait = {MT_SKIP_ARID, "wait", "only changes how long to wait", .takes = takes};
