/* misses.h: the misses of a report, for people. */
#ifndef MT_MISSES_H
#define MT_MISSES_H
#include "report/card.h"

typedef MT_LIST(const mt_row *) mt_row_list;

/* The misses and the mutants without a verdict, most worth fixing first. Those that a baseline lets pass come last,
 * if they are wanted at all. */
mt_row_list mt_rank_misses(mt_arena *arena, const mt_report *report, bool with_frozen);
/* Cards for the first of them, within a screen. */
void mt_say_misses(mt_text *text, const mt_view *view);
/* A line for each, in the order of the files. */
void mt_say_every_miss(mt_text *text, const mt_view *view);
#endif
