/* wish.h: what the user asks for a method, in its source or in mutastic.yaml. */
#ifndef MT_WISH_H
#define MT_WISH_H
#include "mutants/skips/analysis/inquiry.h"

typedef struct {
    enum { MT_WISH_NONE, MT_WISH_SKIP, MT_WISH_MUTATE } kind;
    const char *rule, *reason; /* of a skip */
} mt_wish;

mt_wish mt_annotated_wish(const mt_inquiry *in);
/* These two note in each configured rule that it matched. */
mt_wish mt_configured_wish(const mt_inquiry *in);
bool mt_is_configured_output(const mt_inquiry *in, uint32_t call);
#endif
