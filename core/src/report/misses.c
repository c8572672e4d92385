#include "report/misses.h"

#include "report/gate.h"

#include <string.h>

enum { MOST_LINES = 16 };

typedef enum { NEW, MISSED_LOGIC, MISSED, NOT_COVERED, NOT_SHOWN } urgency;

static urgency urgency_of(const mt_row *row) {
    if (mt_row_is_new(row) || row->result == MT_NO_VERDICT)
        return NEW;
    if (!mt_is_miss(row->result) || mt_get(row->own, "new")) /* the baseline lets it pass */
        return NOT_SHOWN;
    return row->result == MT_NOT_COVERED ? NOT_COVERED : mt_row_is_logic(row) ? MISSED_LOGIC : MISSED;
}

static void say_change(mt_text *text, const mt_row *row) {
    mt_say(text, MT_PLAIN, "%s%s ", mt_row_is_new(row) ? "new: " : "", mt_get_text(row->json, "description", ""));
    mt_say(text, MT_DIM, "(%s, %s)\n", mt_get_text(row->json, "mutatorName", ""), row->id);
}

/* Marks rows until the lines are used up, counting one for each file's heading. Returns how many are left out. */
static size_t choose(bool *shown, const mt_report *report) {
    const char *headings[MOST_LINES];
    size_t lines = 0, heading_count = 0, left_out = 0;
    for (urgency wanted = NEW; wanted < NOT_SHOWN; wanted++)
        MT_EACH (row, report->rows) {
            if (urgency_of(row) != wanted)
                continue;
            bool needs_heading = !mt_strings_have((mt_strings){headings, heading_count, 0}, row->file);
            if (left_out || lines + needs_heading >= MOST_LINES) {
                left_out++;
                continue;
            }
            if (needs_heading)
                headings[heading_count++] = row->file;
            lines += 1 + needs_heading;
            shown[row - report->rows.items] = true;
        }
    return left_out;
}

void mt_say_misses(mt_text *text, const mt_report *report, mt_vocabulary vocabulary) {
    bool *shown = MT_NEW(text->arena, bool, report->rows.count);
    size_t left_out = choose(shown, report);
    const char *file = NULL;
    MT_EACH (row, report->rows) {
        if (!shown[row - report->rows.items])
            continue;
        const mt_result_name *name = &mt_result_names[row->result];
        if (!file || strcmp(file, row->file) != 0)
            mt_say(text, MT_BOLD, "%s\n", file = row->file);
        mt_say(text, name->style, "  %s %-11s", name->symbol, name->word[vocabulary]);
        mt_say(text, MT_PLAIN, "  %s  ", mt_row_place(text->arena, row));
        say_change(text, row);
    }
    if (left_out)
        mt_say(text, MT_PLAIN, "… and %zu more: `mutastic report --format concise` lists them all.\n", left_out);
    if (file)
        mt_say(text, MT_PLAIN, "\n");
}

void mt_say_every_miss(mt_text *text, const mt_report *report, mt_vocabulary vocabulary) {
    MT_EACH (row, report->rows) {
        const mt_result_name *name = &mt_result_names[row->result];
        if (!mt_is_miss(row->result) && row->result != MT_NO_VERDICT)
            continue;
        mt_say(text, MT_PLAIN, "%s:%zu: ", row->file, row->line);
        mt_say(text, name->style, "%s %s: ", name->symbol, name->word[vocabulary]);
        say_change(text, row);
    }
}
