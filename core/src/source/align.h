/* align.h: which spot of the source each site of a method came from. Compilers add sites and fold spots away, so the
 * two sequences are aligned as a diff would. A site has a spot only if every best alignment gives it that one. */
#ifndef MT_ALIGN_H
#define MT_ALIGN_H
#include "mutants/scope.h"
#include "source/spots.h"

typedef struct {
    const mt_node *node; /* nullptr if it is not certain */
    bool is_possible;    /* some best alignment gives it a spot */
} mt_match;

typedef struct {
    const mt_node *body; /* nullptr if it is not certain */
    mt_match *matches;   /* per instruction */
    int worth;
    bool has_idle_spot; /* the source has something that the code lacks */
} mt_alignment;

/* It lives in the scope's arena. */
mt_alignment mt_align(const mt_scope *scope, const mt_syntax *syntax, mt_bodies bodies);
#endif
