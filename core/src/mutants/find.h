/* find.h: from classes to mutants. Operators propose, skip rules judge, and copies of one change are gathered. */
#ifndef MT_FIND_H
#define MT_FIND_H
#include "mutants/classes.h"

/* A mutant that has no id yet. */
typedef struct {
    mt_mutant mutant;
    mt_edits *edits;
    const mt_unit *unit;
    uint64_t hash;  /* mt_hash_candidate */
    uint32_t order; /* in which it was found */
} mt_draft;
typedef MT_LIST(mt_draft *) mt_drafts;

/* The drafts live in `scratch`, and what their mutants point to in the arena of the classes. */
bool mt_find_drafts(mt_drafts *out, mt_arena *scratch, const mt_classes *classes, mt_error *err);
/* Makes `copy` part of `draft`. It is equivalent only if no copy is left to judge. */
void mt_merge_draft(mt_arena *arena, mt_draft *draft, const mt_draft *copy);
#endif
