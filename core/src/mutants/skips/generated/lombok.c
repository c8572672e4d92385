/* What Lombok puts into a method that a person wrote: for @NonNull, @Cleanup, @Locked and @SneakyThrows. */
#include "mutants/skips/skip.h"

/* if (Collections.singletonList(in).get(0) != null) in.close(); */
static bool take_cleanup(mt_cursor *next) {
    uint32_t resource = MT_NOWHERE;
    return mt_take_local(next, OP_ALOAD, &resource) && mt_take_call(next, "java/util/Collections", "singletonList") &&
           mt_take(next, OP_ICONST) && mt_take_call(next, "java/util/List", "get") && mt_take(next, OP_IFNULL) &&
           mt_take_local(next, OP_ALOAD, &resource) && mt_take_call(next, nullptr, nullptr);
}

/* The method starts by locking, and unlocks on that same line, above the lines of its body. */
static void mark_locking(const mt_inquiry *in, uint32_t unlock, bool *skipped) {
    uint32_t lock = 0;
    while (lock < unlock && in->code[lock].line == in->code[0].line && !mt_calls(in, lock, nullptr, "lock"))
        lock++;
    if (in->code[unlock].line == in->code[0].line && mt_calls(in, lock, nullptr, "lock") &&
        in->code[lock + 1].line > in->code[lock].line)
        skipped[lock] = skipped[unlock] = true;
}

static bool rethrows_sneakily(const mt_inquiry *in, uint32_t at) {
    uint32_t thrown = in->code[at].op == OP_ATHROW ? mt_pusher(in, at, 0) : MT_NOWHERE;
    const mt_variable *variable = mt_op(in, thrown) == OP_ALOAD ? mt_variable_of(in->scope, thrown) : nullptr;
    return variable && mt_same(variable->name->name, "$ex");
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    const char *text = mt_pushed_string(&in->code[at]);
    mt_cursor next = {in, at};
    if (text && (mt_ends(text, " is marked non-null but is null") || mt_ends(text, " is marked @NonNull but is null")))
        mt_mark_null_check(in, skipped, at);
    else if (take_cleanup(&next))
        mt_mark_range(in, skipped, at, next.at - 1);
    else if (mt_calls(in, at, "java/util/concurrent/locks/Lock", "unlock"))
        mark_locking(in, at, skipped);
    else
        skipped[at] |= rethrows_sneakily(in, at);
}

const mt_skip_rule mt_skip_lombok = {MT_SKIP_GENERATED, "lombok", "Lombok added it to the method", .mark = mark};
