/* summary.h: what a report comes to, for a terminal or a build log. */
#ifndef MT_SUMMARY_H
#define MT_SUMMARY_H
#include "report/report.h"

/* "✓ 3 Caught  ✗ 1 Missed ...", without a line end. */
void mt_say_counts(mt_text *text, const mt_tally *tally, mt_vocabulary vocabulary);
/* The modules, the audit, flaky tests, fresh JVMs, the best run and the counts. */
void mt_say_totals(mt_text *text, const mt_report *report, mt_vocabulary vocabulary);
#endif
