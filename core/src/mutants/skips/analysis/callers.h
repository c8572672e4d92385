/* callers.h: every call of a private method. */
#ifndef MT_CALLERS_H
#define MT_CALLERS_H
#include "mutants/skips/analysis/inquiry.h"

typedef struct {
    const mt_unit *unit;
    const mt_member *method;
    uint32_t at;
} mt_call;
typedef MT_LIST(mt_call) mt_call_list;

/* Returns false if a method reference names it there. */
bool mt_add_calls_in(mt_call_list *calls, mt_arena *arena, const mt_unit *unit, const mt_class *cls,
                     const mt_member *called);

/* Empty unless all are known: for a method that is not private, or that a method reference names. */
mt_call_list mt_find_calls(const mt_inquiry *in);
#endif
