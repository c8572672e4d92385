/* judging.h: the middle of the pass, which `run` and `verify` share: from a job to a report without its record. */
#ifndef MT_JUDGING_H
#define MT_JUDGING_H
#include "commands/selection.h"
#include "report/report.h"

bool mt_judge_selection(mt_report *out, mt_request *request, mt_selection *selection, mt_error *err);
#endif
