/* `mutastic ignore`: edits .mutastic/ignores.yaml. */
#include "base/files.h"
#include "base/index.h"
#include "commands/commands.h"
#include "commands/last_run.h"
#include "config/mutant_list.h"

#include <string.h>

typedef struct {
    mt_request *request;
    mt_last_run last;
    mt_report report;
    mt_mutant_list list;
    mt_index *dropped; /* ids whose old entry goes */
    mt_listed_mutants wanted;
    size_t removed;
    mt_text text;
} edit;

static bool check_usage(const mt_request *request, mt_error *err) {
    const char *reason = mt_chosen(request->choices, "reason");
    bool prunes = mt_chosen_switch(request->choices, "prune"), has_reason = reason && reason[strspn(reason, " \t\r\n")];
    if (prunes + has_reason + mt_chosen_switch(request->choices, "remove") != 1 ||
        prunes == (request->operands.count > 0))
        return mt_fail(err, MT_BAD_INPUT,
                       "`ignore` needs ids with a reason, ids with --remove, or --prune alone. For example: "
                       "mutastic ignore ID --reason \"why no test has to notice it\"");
    return true;
}

static bool add(edit *change, const char *id, mt_error *err) {
    mt_arena *arena = change->request->arena;
    MT_EACH (row, change->report.rows) {
        if (strcmp(row->id, id) != 0)
            continue;
        if (mt_get_flag(row->own, "demanded", false))
            return mt_fail(err, MT_BAD_INPUT,
                           "%s at %s is under @DoMutate, which an ignore cannot override. Remove the annotation first.",
                           id, mt_row_place(arena, row));
        mt_listed_mutant entry = mt_listed_row(arena, &change->last, row);
        entry.reason = mt_valid_utf8(arena, mt_chosen(change->request->choices, "reason"));
        MT_PUSH(arena, change->wanted, entry);
        mt_index_put(change->dropped, id, id);
        mt_say(&change->text, MT_PLAIN, "Ignoring %s at %s: %s\n", id, mt_row_place(arena, row),
               entry.description ? entry.description : "");
        return true;
    }
    return mt_fail(err, MT_BAD_INPUT,
                   "The last run, in %s, has no mutant %.200s. Take an id from its summary, or run again.",
                   change->last.path, id);
}

static bool drop(edit *change, const char *id) {
    const mt_listed_mutant *entry = mt_listed_find(change->list.entries, id);
    if (!entry)
        return false;
    mt_index_put(change->dropped, id, id);
    change->removed++;
    mt_say(&change->text, MT_PLAIN, "No longer ignoring %s: %s\n", id, entry->reason);
    return true;
}

static bool plan(edit *change, mt_error *err) {
    mt_request *request = change->request;
    if (mt_chosen_switch(request->choices, "prune")) {
        mt_strings stale = mt_get_texts(request->arena, change->report.own, "stale");
        MT_EACH (id, stale)
            drop(change, *id);
    }
    MT_EACH (id, request->operands) {
        if (mt_index_get(change->dropped, *id))
            continue;
        if (mt_chosen_switch(request->choices, "remove")) {
            if (!drop(change, *id))
                return mt_fail(err, MT_BAD_INPUT, "%s does not list %.200s. Check the id.", change->list.path, *id);
        } else if (!add(change, *id, err)) {
            return false;
        }
    }
    return true;
}

bool mt_ignore_command(mt_request *request, mt_error *err) {
    mt_arena *arena = request->arena;
    edit change = {.request = request, .dropped = mt_index_new(arena), .text = {.arena = arena}};
    if (!check_usage(request, err) || !mt_find_last_run(&change.last, request, err))
        return false;
    bool reads_report = !mt_chosen_switch(request->choices, "remove") || mt_is_file(change.last.path);
    if ((reads_report && !mt_read_last_run(&change.report, &change.last, request, err)) ||
        !mt_list_read_to_edit(&change.list, arena, change.last.root, MT_IGNORES, err) || !plan(&change, err))
        return false;
    size_t added = change.wanted.count;
    MT_EACH (entry, change.list.entries)
        if (!mt_index_get(change.dropped, entry->id))
            MT_PUSH(arena, change.wanted, *entry);
    if (!added && !change.removed)
        mt_say(&change.text, MT_PLAIN, "The last run found no ignore to prune.\n");
    else if (!mt_list_write(&change.list, arena, change.wanted, err))
        return false;
    mt_announce_edit(request, change.list.path, added, change.removed, &change.text);
    return true;
}
