/* follow_up.h: `next`, `explain` and `verify`, which lead from a miss to its test. The bridges know only `run`, so
 * each is an option of that too. */
#ifndef MT_FOLLOW_UP_H
#define MT_FOLLOW_UP_H
#include "commands/last_run.h"
#include "commands/selection.h"
#include "report/card.h"

bool mt_is_follow_up(const mt_request *request);
bool mt_follow_up(mt_request *request, mt_error *err);

/* The rest is for the three commands. */
/* As mt_find_last_run, but a --job or --classes says where the report is. Leaves the request's choices as they were. */
bool mt_locate_last_run(mt_last_run *out, mt_request *request, mt_error *err);
/* Takes the ids out of the request's operands and its option of the command's name. */
bool mt_take_ids(mt_strings *out, mt_request *request, const char *command, mt_error *err);
const mt_row *mt_row_with_id(const mt_report *report, const char *id); /* nullptr if there is none */
void mt_tell_mutant(mt_request *request, const char *reason, const mt_view *view, const mt_row *row,
                    const mt_text *text);
/* Judges these mutants as the project is now, and writes no report. */
bool mt_judge_again(mt_report *out, mt_request *request, mt_last_run *last, mt_strings ids, mt_error *err);
#endif
