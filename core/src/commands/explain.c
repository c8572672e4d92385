/* `mutastic explain`: all that the last run knows of a mutant. */
#include "base/files.h"
#include "commands/commands.h"
#include "commands/follow_up.h"

static const char *first_unknown(const mt_report *report, mt_strings ids) {
    MT_EACH (id, ids)
        if (!mt_row_with_id(report, *id))
            return *id;
    return nullptr;
}

bool mt_explain_command(mt_request *request, mt_error *err) {
    mt_strings ids;
    mt_last_run last;
    mt_report report = {0};
    if (!mt_take_ids(&ids, request, "explain", err) || !mt_locate_last_run(&last, request, err))
        return false;
    /* With the job at hand, a mutant that no run has judged is judged now. */
    bool has_job = mt_chosen(request->choices, "job") || mt_chosen(request->choices, "classes");
    if ((mt_is_file(last.path) || !has_job) && !mt_read_last_run(&report, &last, request, err))
        return false;
    if (first_unknown(&report, ids) && has_job && !mt_judge_again(&report, request, &last, ids, err))
        return false;
    if (first_unknown(&report, ids))
        return mt_fail(err, MT_BAD_INPUT,
                       "The last run, in %s, has no mutant %s. Take an id from `mutastic next`, or run again.",
                       last.out, first_unknown(&report, ids));
    mt_view view = mt_view_for(request, &report, last.out);
    MT_EACH (id, ids) {
        mt_text text = {.arena = request->arena};
        const mt_row *row = mt_row_with_id(&report, *id);
        (mt_chosen_is(request->choices, "format", "concise") ? mt_say_row : mt_say_explanation)(&text, &view, row);
        mt_tell_mutant(request, "mutant-shown", &view, row, &text);
    }
    return true;
}
