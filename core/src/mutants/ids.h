/* ids.h: the hashes that ids are made of. They leave out all that a compiler renumbers when other code changes: lines,
 * offsets, pool indexes, slots, and the numbers in the names of lambdas and anonymous classes. */
#ifndef MT_IDS_H
#define MT_IDS_H
#include "mutants/scope.h"

typedef struct {
    const mt_scope *scope;
    uint64_t method;
    uint64_t *prefixes, *powers; /* a polynomial hash, so that any run of instructions is hashed in one step */
} mt_fingerprints;

mt_fingerprints mt_fingerprints_of(const mt_scope *scope);
/* What the candidate does to its instruction. It is the same in every copy of that instruction. */
uint64_t mt_hash_change(const mt_scope *scope, const mt_candidate *candidate);
/* The change, the expression that it is in, and the method. Only identical twins share it. */
uint64_t mt_hash_candidate(const mt_fingerprints *fingerprints, const mt_candidate *candidate);
#endif
