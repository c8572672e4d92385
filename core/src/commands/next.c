/* `mutastic next`: the misses of the last run that are still open, most worth fixing first. */
#include "commands/commands.h"
#include "commands/follow_up.h"
#include "commands/run_notes.h"
#include "report/misses.h"

enum { USUAL_CARDS = 5 };

static void finish(mt_request *request, const mt_view *view, size_t open, size_t shown, size_t settled) {
    mt_text text = {.arena = request->arena};
    cJSON *event = mt_event("next-finished");
    mt_put_number(event, "open", (double)open);
    mt_put_number(event, "settled", (double)settled);
    mt_say(&text, MT_PLAIN, "%s open", mt_count_of_misses(request->arena, view->vocabulary, open, ""));
    if (settled)
        mt_say(&text, MT_PLAIN, ", and %zu verified or ignored since the last run", settled);
    if (shown < open)
        mt_say(&text, MT_PLAIN, ". %s shows more", view->bridge ? "The option `limit`" : "--limit N");
    mt_say(&text, MT_PLAIN, ".\n");
    mt_tell(request, event, mt_chosen_is(request->choices, "format", "full") ? MT_RESULT : MT_PROGRESS, &text);
}

bool mt_next_command(mt_request *request, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_last_run last;
    mt_report report;
    mt_mutant_list ignores;
    if (!mt_locate_last_run(&last, request, err) || !mt_read_last_run(&report, &last, request, err) ||
        !mt_list_read(&ignores, arena, last.root, MT_IGNORES, err))
        return false;
    mt_view view = mt_view_for(request, &report, last.out);
    mt_strings verified = mt_verified_ids(arena, last.out);
    mt_row_list misses = mt_rank_misses(arena, &report, true);
    bool shows_cards = mt_chosen_is(request->choices, "format", "full");
    size_t limit = mt_chosen(request->choices, "limit") ? (size_t)mt_chosen_number(request->choices, "limit")
                   : shows_cards                        ? USUAL_CARDS
                                                        : SIZE_MAX;
    size_t open = 0;
    MT_EACH (row, misses) {
        if (mt_strings_have(verified, (*row)->id) || mt_listed_find(ignores.entries, (*row)->id) || open++ >= limit)
            continue;
        mt_text text = {.arena = arena};
        (shows_cards ? mt_say_card : mt_say_row)(&text, &view, *row);
        if (shows_cards)
            mt_say(&text, MT_PLAIN, "\n");
        mt_tell_mutant(request, "mutant-shown", &view, *row, &text);
    }
    finish(request, &view, open, limit, misses.count - open);
    return true;
}
