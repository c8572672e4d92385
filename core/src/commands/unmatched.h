/* unmatched.h: warnings about what the user named and the project does not have. A slip there would otherwise pass
 * in silence, or pass with nothing to score. */
#ifndef MT_UNMATCHED_H
#define MT_UNMATCHED_H
#include "base/index.h"
#include "commands/selection.h"

/* Of a project without classes, and of class and test globs. */
void mt_warn_of_unmatched_globs(const mt_selection *selection, mt_request *request, bool with_tests);
/* Of rules, ignores and baseline entries; fills selection->stale. `ids` holds those of all mutants found. */
void mt_warn_of_unmatched_entries(mt_selection *selection, mt_request *request, mt_index *ids);
#endif
