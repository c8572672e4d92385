/* misses.h: the misses of a report, for people. */
#ifndef MT_MISSES_H
#define MT_MISSES_H
#include "report/report.h"

/* Those most worth reading, by file and line, within a screen. */
void mt_say_misses(mt_text *text, const mt_report *report, mt_vocabulary vocabulary);
/* All, each on a line that starts "path:line:", as editors read them. */
void mt_say_every_miss(mt_text *text, const mt_report *report, mt_vocabulary vocabulary);
#endif
