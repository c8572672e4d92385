/* locals.h: which stores to a local each load may see. It needs no variable table, and follows exceptions. */
#ifndef MT_LOCALS_H
#define MT_LOCALS_H
#include "mutants/skips/analysis/inquiry.h"

/* Loads and stores that are linked by one seeing the other. An iinc is among both. */
typedef struct {
    mt_indexes loads, stores;
    bool is_parameter; /* a load may see what the method was called with */
    uint32_t id;       /* one of its instructions */
} mt_web;

/* nullptr unless the instruction is a load, store or iinc that can be reached. */
const mt_web *mt_web_of(mt_inquiry *in, uint32_t at);
/* Whether what a store or iinc leaves may be loaded. */
bool mt_is_read(mt_inquiry *in, uint32_t at);
/* The instruction that first computed what this one pushes, back through casts and locals that are set once. */
uint32_t mt_trace_back(mt_inquiry *in, uint32_t at);
#endif
