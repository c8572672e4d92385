/* diff.h: a mutant's lines before and after, from the report alone. */
#ifndef MT_DIFF_H
#define MT_DIFF_H
#include "report/report.h"

/* Lines that start "- " and "+ ", at most `most_lines` of each; just its line if it has no replacement. */
void mt_say_diff(mt_text *text, const mt_report *report, const mt_row *row, size_t most_lines);
#endif
