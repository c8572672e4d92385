/* control.h: which conditions decide whether an instruction runs. Exceptions are left out of account. */
#ifndef MT_CONTROL_H
#define MT_CONTROL_H
#include "mutants/skips/analysis/inquiry.h"

/* Per instruction, the nearest jumps and switches that have one way out that leads to it for certain, and one that
 * may not. */
const mt_indexes *mt_find_controllers(mt_inquiry *in);
#endif
