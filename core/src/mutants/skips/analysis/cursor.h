/* cursor.h: matches a run of instructions, so that a pattern reads like the code that it finds:
 *
 *     mt_take(&next, OP_DUP) && mt_take_call(&next, "java/util/Objects", "requireNonNull") && mt_take(&next, OP_POP)
 *
 * Each function moves past the next instruction if that matches, and otherwise stays. */
#ifndef MT_CURSOR_H
#define MT_CURSOR_H
#include "mutants/skips/analysis/inquiry.h"

typedef struct {
    const mt_inquiry *in;
    uint32_t at;
} mt_cursor;

static inline bool mt_take_if(mt_cursor *cursor, bool matches) {
    cursor->at += matches;
    return matches;
}

static inline bool mt_take(mt_cursor *cursor, int op) {
    return mt_take_if(cursor, mt_op(cursor->in, cursor->at) == op);
}

static inline bool mt_take_call(mt_cursor *cursor, const char *owners, const char *names) {
    return mt_take_if(cursor, mt_calls(cursor->in, cursor->at, owners, names));
}

/* A slot that is MT_NOWHERE becomes the instruction's; any other must be it. */
static inline bool mt_take_local(mt_cursor *cursor, int op, uint32_t *slot) {
    if (mt_op(cursor->in, cursor->at) != op || (*slot != MT_NOWHERE && *slot != cursor->in->code[cursor->at].local))
        return false;
    *slot = cursor->in->code[cursor->at++].local;
    return true;
}
#endif
