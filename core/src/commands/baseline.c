/* `mutastic baseline`: brings .mutastic/baseline.yaml up to date with the last run. Entries of mutants that the run
 * did not look at stay, so that a run of one module or shard forgets nothing. */
#include "base/files.h"
#include "base/index.h"
#include "commands/commands.h"
#include "commands/last_run.h"
#include "config/mutant_list.h"

bool mt_baseline_command(mt_request *request, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_last_run last;
    mt_report report;
    mt_mutant_list list;
    if (!mt_find_last_run(&last, request, err) || !mt_read_last_run(&report, &last, request, err) ||
        !mt_list_read_to_edit(&list, arena, last.root, MT_BASELINE, err))
        return false;

    mt_index *settled = mt_index_new(arena);
    mt_listed_mutants wanted = {0};
    size_t added = 0;
    MT_EACH (row, report.rows) {
        if (row->result == MT_NO_VERDICT || row->result == MT_PENDING || mt_index_get(settled, row->id))
            continue;
        mt_index_put(settled, row->id, row);
        if (mt_is_miss(row->result)) {
            const mt_listed_mutant *known = mt_listed_find(list.entries, row->id);
            added += !known;
            MT_PUSH(arena, wanted, known ? *known : mt_listed_row(arena, &last, row));
        }
    }
    mt_strings stale = mt_get_texts(arena, report.own, "stale");
    MT_EACH (id, stale)
        mt_index_put(settled, *id, *id);
    MT_EACH (entry, list.entries)
        if (!mt_index_get(settled, entry->id))
            MT_PUSH(arena, wanted, *entry);
    if (!mt_list_write(&list, arena, wanted, err))
        return false;

    size_t removed = list.entries.count + added - wanted.count;
    mt_text text = {.arena = arena};
    if (!mt_get_flag(report.json, "complete", true) && mt_scored(&report.tally))
        mt_warn(request, "The last run was incomplete, so the baseline has gained only what that run found. Run in "
                         "full to add the rest.");
    mt_say(&text, MT_PLAIN, "%s holds %s: %zu added, %zu removed. Commit it, and run with --fail-on-new.\n",
           mt_relative(arena, request->current, list.path),
           mt_count_of_misses(arena, mt_vocabulary_of(request), wanted.count, ""), added, removed);
    mt_announce_edit(request, list.path, added, removed, &text);
    return true;
}
