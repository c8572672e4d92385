/* terms.h: tells when two expressions surely have one value. A term is a hash of how a value is computed from
 * constants, locals, fields and arrays. Terms compare only across code that is inert. */
#ifndef MT_TERMS_H
#define MT_TERMS_H
#include "mutants/skips/analysis/inquiry.h"

typedef uint64_t mt_term; /* 0 for a value that has none */

/* Two terms that are taken to be equal. Either then has the term `left`. */
typedef struct {
    mt_term left, right;
} mt_equality;

/* Whether the instruction changes nothing, and gives the same result each time. */
bool mt_is_inert(const mt_inquiry *in, uint32_t at);
/* Whether all is inert and straight from `first` up to `end`, and short enough to have terms. */
bool mt_are_inert(const mt_inquiry *in, uint32_t first, uint32_t end);
/* The term of what an instruction pushes, or of what was in the place that it stores to. `assumed` may be nullptr. */
mt_term mt_term_of(const mt_inquiry *in, uint32_t at, const mt_equality *assumed);
mt_term mt_term_of_number(int64_t number);
#endif
