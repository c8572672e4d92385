#include "report/misses.h"

#include "base/files.h"
#include "report/gate.h"

#include <stdlib.h>
#include <string.h>

/* A few misses all get a card; of many, fewer do, to leave room for where the rest are. */
enum { FEW = 7, CARDS_OF_MANY = 4, FILES_NAMED = 3 };

typedef enum { NEW, MISSED_LOGIC, MISSED, NOT_COVERED, FROZEN, NO_MISS } urgency;

static urgency urgency_of(const mt_row *row) {
    if (mt_row_is_new(row) || row->result == MT_NO_VERDICT)
        return NEW;
    if (!mt_is_miss(row->result))
        return NO_MISS;
    if (mt_get(row->own, "new"))
        return FROZEN;
    return row->result == MT_NOT_COVERED ? NOT_COVERED : mt_row_is_logic(row) ? MISSED_LOGIC : MISSED;
}

typedef struct {
    const mt_row *row;
    urgency urgency;
    size_t turn;         /* how many of its method's come before it */
    const size_t *total; /* of its method */
} ranked;

/* One test often catches several misses of a method, so each method has a turn before any has a second. */
static int by_worth(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    if (a->urgency != b->urgency)
        return a->urgency < b->urgency ? -1 : 1;
    if (a->turn != b->turn)
        return a->turn < b->turn ? -1 : 1;
    if (*a->total != *b->total)
        return *a->total > *b->total ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

static size_t *counter_of(mt_index *counters, mt_arena *arena, const char *key) {
    size_t *counter = mt_index_get(counters, key);
    if (!counter)
        mt_index_put(counters, key, counter = MT_NEW(arena, size_t, 1));
    return counter;
}

mt_row_list mt_rank_misses(mt_arena *arena, const mt_report *report, bool with_frozen) {
    MT_LIST(ranked) all = {0};
    mt_index *by_method = mt_index_new(arena);
    MT_EACH (row, report->rows) {
        urgency level = urgency_of(row);
        if (level > (with_frozen ? FROZEN : NOT_COVERED))
            continue;
        size_t *total = counter_of(by_method, arena, mt_format(arena, "%d%s", level, mt_row_member(arena, row)));
        MT_PUSH(arena, all, (ranked){row, level, (*total)++, total});
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_worth);
    mt_row_list rows = {0};
    MT_EACH (each, all)
        MT_PUSH(arena, rows, each->row);
    return rows;
}

static void say_worst_files(mt_text *text, mt_row_list misses) {
    mt_index *by_file = mt_index_new(text->arena);
    mt_strings named = {0};
    MT_EACH (row, misses)
        ++*counter_of(by_file, text->arena, (*row)->file);
    while (named.count < FILES_NAMED) {
        const char *worst = misses.items[0]->file;
        MT_EACH (row, misses)
            if (*counter_of(by_file, text->arena, (*row)->file) > *counter_of(by_file, text->arena, worst))
                worst = (*row)->file;
        size_t *count = counter_of(by_file, text->arena, worst);
        if (!*count)
            break;
        MT_PUSH(text->arena, named, mt_format(text->arena, "%s (%zu)", mt_base_name(worst), *count));
        *count = 0;
    }
    mt_say(text, MT_PLAIN, "Most are in %s.\n", mt_join(text->arena, named, ", "));
}

void mt_say_misses(mt_text *text, const mt_view *view) {
    mt_row_list misses = mt_rank_misses(text->arena, view->report, false);
    size_t shown = misses.count <= FEW ? misses.count : CARDS_OF_MANY;
    for (size_t i = 0; i < shown; i++) {
        mt_say_card(text, view, misses.items[i]);
        mt_say(text, MT_PLAIN, "\n");
    }
    if (shown == misses.count)
        return;
    mt_say(text, MT_PLAIN, "… and %zu more: `%s` goes through them.\n", misses.count - shown,
           mt_command_line(view, "next", nullptr));
    say_worst_files(text, misses);
    mt_say(text, MT_PLAIN, "\n");
}

void mt_say_every_miss(mt_text *text, const mt_view *view) {
    MT_EACH (row, view->report->rows)
        if (urgency_of(row) != NO_MISS)
            mt_say_row(text, view, row);
}
