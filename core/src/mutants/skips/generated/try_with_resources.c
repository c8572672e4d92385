/* The closing of a try-with-resources. Each compiler has its own handler, which keeps exceptions in locals without
 * names. Where control leaves what that handler covers, the resource is closed once more. */
#include "mutants/skips/skip.h"

typedef struct {
    mt_cursor next;
    uint32_t resource, primary, suppressed; /* slots */
} closing;

static closing closing_at(const mt_inquiry *in, uint32_t at) {
    return (closing){{in, at}, MT_NOWHERE, MT_NOWHERE, MT_NOWHERE};
}

/* It is left out where the resource cannot be null. Always true, so that it reads as a step of a pattern. */
static bool pass_null_test(closing *self) {
    closing tested = *self;
    if (mt_take_local(&tested.next, OP_ALOAD, &tested.resource) && mt_take(&tested.next, OP_IFNULL))
        *self = tested;
    return true;
}

static bool take_close(closing *self) {
    return mt_take_local(&self->next, OP_ALOAD, &self->resource) && mt_take_call(&self->next, nullptr, "close");
}

static bool take_unnamed(closing *self, int op, uint32_t *slot) {
    return mt_is_unnamed(self->next.in, self->next.at) && mt_take_local(&self->next, op, slot);
}

static bool take_add_suppressed(closing *self) {
    return take_unnamed(self, OP_ALOAD, &self->primary) && take_unnamed(self, OP_ALOAD, &self->suppressed) &&
           mt_take_call(&self->next, "java/lang/Throwable", "addSuppressed");
}

/* try { resource.close(); } catch (Throwable suppressed) { primary.addSuppressed(suppressed); } */
static bool take_quiet_close(closing *self) {
    return take_close(self) && mt_take(&self->next, OP_GOTO) && take_unnamed(self, OP_ASTORE, &self->suppressed) &&
           take_add_suppressed(self);
}

static bool take_rethrow(closing *self) {
    return take_unnamed(self, OP_ALOAD, &self->primary) && mt_take(&self->next, OP_ATHROW);
}

/* javac 7 to 10 repeat all of this at each exit, or call a method that holds it. */
static bool take_old_javac_exit(closing *self) {
    closing called = *self;
    if (mt_take_local(&called.next, OP_ALOAD, &called.primary) &&
        mt_take_local(&called.next, OP_ALOAD, &called.resource) &&
        mt_take_call(&called.next, nullptr, "$closeResource")) {
        *self = called;
        return true;
    }
    return take_unnamed(self, OP_ALOAD, &self->primary) && mt_take(&self->next, OP_IFNULL) && take_quiet_close(self) &&
           mt_take(&self->next, OP_GOTO) && take_close(self);
}

static bool take_javac_handler(closing *self) {
    return take_unnamed(self, OP_ASTORE, &self->primary) && pass_null_test(self) && take_quiet_close(self) &&
           take_rethrow(self);
}

/* if (primary == null) primary = thrown; else if (primary != thrown) primary.addSuppressed(thrown); */
static bool take_ecj_suppression(closing *self) {
    mt_cursor *next = &self->next;
    return take_unnamed(self, OP_ASTORE, &self->suppressed) && take_unnamed(self, OP_ALOAD, &self->primary) &&
           mt_take(next, OP_IFNONNULL) && mt_take_local(next, OP_ALOAD, &self->suppressed) &&
           mt_take_local(next, OP_ASTORE, &self->primary) && mt_take(next, OP_GOTO) &&
           mt_take_local(next, OP_ALOAD, &self->primary) && mt_take_local(next, OP_ALOAD, &self->suppressed) &&
           mt_take(next, OP_IF_ACMPEQ) && take_add_suppressed(self);
}

/* ecj's innermost handler reads like a `finally`, but a suppression guards it and shares its exception. */
static bool take_ecj_handler(closing *self) {
    const mt_inquiry *in = self->next.in;
    uint32_t start = self->next.at;
    if (take_ecj_suppression(self))
        return take_rethrow(self) || (pass_null_test(self) && take_close(self) && take_rethrow(self));
    *self = closing_at(in, start);
    if (!take_unnamed(self, OP_ASTORE, &self->primary) || !pass_null_test(self) || !take_close(self) ||
        !take_rethrow(self))
        return false;
    MT_EACH (outer, in->scope->code->handlers) {
        closing guard = closing_at(in, outer->target);
        if (outer->start <= start && start < outer->end && take_ecj_suppression(&guard) &&
            guard.primary == self->primary)
            return true;
    }
    return false;
}

static void mark_exits(const mt_inquiry *in, uint32_t handler, uint32_t resource, bool *skipped) {
    /* Between two ranges of the handler, and from the last to the handler itself, lie only exits. */
    uint32_t from = MT_NOWHERE;
    const mt_handler *rows = in->scope->code->handlers.items;
    for (size_t row = 0; row <= in->scope->code->handlers.count; row++) {
        bool is_past_last = row == in->scope->code->handlers.count;
        if (!is_past_last && rows[row].target != handler)
            continue;
        for (uint32_t at = from; at < (is_past_last ? handler : rows[row].start); at++) {
            closing exit = closing_at(in, at);
            exit.resource = resource;
            if (pass_null_test(&exit) && take_close(&exit))
                mt_mark_range(in, skipped, at, exit.next.at - 1);
        }
        from = is_past_last ? MT_NOWHERE : rows[row].end;
    }
}

/* Without a variable table, only its single line tells the compiler's code from a person's. */
static bool mark_if_unwritten(const closing *self, uint32_t at, bool *skipped) {
    const mt_inquiry *in = self->next.in;
    for (uint32_t each = at + 1; each < self->next.at && !in->scope->code->variables.count; each++)
        if (in->code[each].line != in->code[at + 1].line)
            return false;
    mt_mark_range(in, skipped, at, self->next.at - 1);
    return true;
}

static void mark(mt_inquiry *in, uint32_t at, bool *skipped) {
    if (in->code[at].op == OP_ALOAD) {
        closing tested = closing_at(in, at), untested = tested;
        if (pass_null_test(&tested) && take_old_javac_exit(&tested))
            mark_if_unwritten(&tested, at, skipped);
        else if (take_old_javac_exit(&untested))
            mark_if_unwritten(&untested, at, skipped);
    } else if (in->code[at].op == OP_ASTORE && in->steps[at].is_target) {
        closing javac = closing_at(in, at), ecj = javac;
        const closing *found = take_javac_handler(&javac) ? &javac : take_ecj_handler(&ecj) ? &ecj : nullptr;
        if (found && mark_if_unwritten(found, at, skipped) && found->resource != MT_NOWHERE)
            mark_exits(in, at, found->resource, skipped);
    }
}

const mt_skip_rule mt_skip_try_with_resources = {MT_SKIP_GENERATED, "try-with-resources",
                                                 "the compiler's closing of a resource", .mark = mark};
