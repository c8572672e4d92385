/* gate.h: whether a report passes, and the line that says so. */
#ifndef MT_GATE_H
#define MT_GATE_H
#include "config/choices.h"
#include "config/job.h"
#include "report/report.h"

/* Marks each miss as new or not. The baseline is sorted by id. */
void mt_mark_new_misses(mt_report *report, mt_listed_mutants baseline);
bool mt_row_is_new(const mt_row *row);
/* Stores the threshold and the outcome in the report. What the user does not choose is as its parts chose. */
void mt_gate(mt_report *report, mt_choices choices);

/* Drops what the report's own run was held to. */
void mt_forget_gate(mt_report *report);
bool mt_report_passed(const mt_report *report);
double mt_report_threshold(const mt_report *report);
void mt_say_outcome(mt_text *text, const mt_report *report, mt_vocabulary vocabulary);
#endif
