/* carry_over.h: takes into a new ledger what still holds of a stored one. */
#ifndef MT_CARRY_OVER_H
#define MT_CARRY_OVER_H
#include "reuse/ledger_file.h"

/* The ledger has its inventory and surroundings, and an entry for each mutant of this run. Returns what has changed if
 * that leaves nothing but the catchers' names, else nullptr. */
const char *mt_carry_over(mt_ledger *ledger, const mt_stored_ledger *stored);
#endif
