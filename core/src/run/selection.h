/* selection.h: which tests of a suite run: the build's choice, narrowed by the user's. */
#ifndef MT_SELECTION_H
#define MT_SELECTION_H
#include "run/launch.h"

/* The classes to search, in the build's order. */
mt_strings mt_select_classes(mt_arena *arena, const mt_launch *launch);
/* The worker's first message, as an stb_ds array. */
uint8_t *mt_worker_settings(const mt_launch *launch);
#endif
