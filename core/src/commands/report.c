/* `mutastic report`: merges the parts of a run, or concludes the last run again. */
#include "base/files.h"
#include "commands/commands.h"
#include "commands/conclusion.h"
#include "commands/last_run.h"
#include "report/merge.h"

static bool merge_parts(mt_report *out, mt_request *request, mt_error *err) {
    mt_arena *arena = request->arena;
    mt_report *parts = MT_NEW(arena, mt_report, request->operands.count);
    for (size_t i = 0; i < request->operands.count; i++) {
        const char *path = mt_absolute(arena, request->current, request->operands.items[i]);
        if (mt_is_directory(path))
            path = mt_absolute(arena, path, "mutation.json");
        if (!mt_report_read(&parts[i], arena, path, err) || !mt_go_on(request, err))
            return false;
    }
    return mt_report_merge(out, arena, parts, request->operands.count, err);
}

bool mt_report_command(mt_request *request, mt_error *err) {
    bool merges = request->operands.count > 0;
    mt_last_run last;
    mt_report report;
    mt_mutant_list baseline;
    if (!mt_find_last_run(&last, request, err) ||
        !(merges ? merge_parts(&report, request, err) : mt_read_last_run(&report, &last, request, err)) ||
        !mt_list_read(&baseline, request->arena, last.root, MT_BASELINE, err))
        return false;
    mt_conclusion conclusion = {
        .out = last.out, .baseline = &baseline, .keeps_best = !merges && mt_get(report.json, "date")};
    if (!mt_prepare_conclusion(&conclusion, request, err))
        return false;
    if (!conclusion.keeps_best)
        mt_report_record(&report, request->arena);
    return mt_conclude(&conclusion, request, &report, err);
}
