/* lines.h: --since and --at, which keep the mutants on some lines. */
#ifndef MT_LINES_H
#define MT_LINES_H
#include "commands/selection.h"

/* Checks the form of --at, and notes in the gaps that the run is limited. */
bool mt_lines_check(mt_selection *selection, mt_request *request, mt_error *err);
/* Drops the other mutants from the project. */
bool mt_lines_apply(mt_selection *selection, mt_request *request, mt_error *err);
#endif
