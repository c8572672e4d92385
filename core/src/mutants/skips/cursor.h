/* cursor.h: matches a run of instructions, so that a pattern reads like the code that it finds:
 *
 *     mt_take(&at, OP_DUP) && mt_take_call(&at, "java/util/Objects", "requireNonNull") && mt_take(&at, OP_POP) */
#ifndef MT_CURSOR_H
#define MT_CURSOR_H
#include "mutants/scope.h"

typedef struct {
    const mt_scope *scope;
    uint32_t at;
} mt_cursor;

/* Each returns the next instruction and moves past it, or returns NULL and stays. */
static inline const mt_instruction *mt_take(mt_cursor *cursor, int op) {
    const mt_scope *scope = cursor->scope;
    return cursor->at < scope->code->count && scope->instructions[cursor->at].op == op
               ? &scope->instructions[cursor->at++]
               : NULL;
}

/* A NULL owner or name matches any. */
static inline const mt_instruction *mt_take_call(mt_cursor *cursor, const char *owner, const char *name) {
    const mt_instruction *next = &cursor->scope->instructions[cursor->at];
    bool matches = cursor->at < cursor->scope->code->count && mt_is_call(next->op) &&
                   (!owner || mt_same(next->constant->owner, owner)) && (!name || mt_same(next->constant->name, name));
    return matches ? mt_take(cursor, next->op) : NULL;
}
#endif
