#include "commands/unmatched.h"

#include "base/files.h"
#include "base/glob.h"

#include <string.h>

enum { MOST_STALE_NAMED = 10 };

static bool names_a_class(const mt_project *project, const char *glob, bool of_tests) {
    MT_EACH (entry, project->entries)
        MT_EACH (name, entry->class_names)
            if (entry->is_tests == of_tests && mt_glob_matches_class(glob, *name))
                return true;
    return false;
}

static void check_globs(const mt_project *project, mt_request *request, const char *option, bool of_tests) {
    mt_arena *arena = request->arena;
    mt_strings in_force = mt_chosen_list(arena, request->choices, option);
    MT_EACH (choice, request->choices)
        if (choice->option == mt_option_named(option) && mt_strings_have(in_force, choice->value) &&
            !names_a_class(project, mt_copy(arena, choice->value, strcspn(choice->value, "#")), of_tests))
            mt_warn(
                request,
                mt_format(arena,
                          "%s: %s matches no %sclass. Give a full name with dots, such as com.shop.** or **.Cart%s.",
                          choice->place, choice->value, of_tests ? "test " : "", of_tests ? "Test" : ""));
}

void mt_warn_of_unmatched_globs(const mt_selection *selection, mt_request *request, bool with_tests) {
    if (!names_a_class(selection->project, "**", false)) {
        mt_warn(request, "There is no class to mutate. Compile the project first, and check the paths of its classes.");
        return;
    }
    check_globs(selection->project, request, "include", false);
    if (with_tests) {
        check_globs(selection->project, request, "include-tests", true);
        check_globs(selection->project, request, "exclude-tests", true);
    }
}

static void warn_of_idle_rules(const mt_job *job, mt_request *request) {
    mt_index *warned = mt_index_new(request->arena);
    MT_EACH (module, job->modules)
        MT_EACH (rule, module->rules)
            if (!rule->matched && !mt_index_get(warned, rule->place)) {
                mt_index_put(warned, rule->place, rule);
                mt_warn(request, mt_format(request->arena, "%s: the rule for %s matches nothing. Correct or remove it.",
                                           rule->place, rule->glob));
            }
}

/* An entry that this run did not look for may be of another module or operator, so it is left in peace. */
static bool is_stale(const mt_selection *selection, mt_arena *arena, const mt_listed_mutant *entry) {
    if (!entry->member || !entry->operator_name)
        return true;
    const char *class_name = mt_copy(arena, entry->member, strcspn(entry->member, "#"));
    return mt_project_looked_for(selection->project, class_name, entry->operator_name) ||
           (entry->file && !mt_is_file(mt_absolute(arena, selection->job.root, entry->file)));
}

static void find_stale(mt_selection *selection, mt_request *request, mt_index *ids, mt_listed_mutants entries,
                       const char *list, const char *cure) {
    mt_arena *arena = request->arena;
    mt_strings named = {0};
    size_t count = 0;
    MT_EACH (entry, entries) {
        if (mt_index_get(ids, entry->id) || !is_stale(selection, arena, entry))
            continue;
        MT_PUSH(arena, selection->stale, entry->id);
        if (count++ < MOST_STALE_NAMED)
            MT_PUSH(arena, named, entry->member ? mt_format(arena, "%s (%s)", entry->id, entry->member) : entry->id);
    }
    if (count > MOST_STALE_NAMED)
        MT_PUSH(arena, named, mt_format(arena, "and %zu more", count - MOST_STALE_NAMED));
    if (count)
        mt_warn(request,
                mt_format(arena,
                          "In .mutastic/%s.yaml, no mutant matches %s any more. After a run, `mutastic %s` removes %s.",
                          list, mt_join(arena, named, ", "), cure, count == 1 ? "it" : "them"));
}

void mt_warn_of_unmatched_entries(mt_selection *selection, mt_request *request, mt_index *ids) {
    const mt_job *job = &selection->job;
    if (!job->options.include.count && !job->options.exclude.count)
        warn_of_idle_rules(job, request);
    find_stale(selection, request, ids, job->ignores, "ignores", "ignore --prune");
    find_stale(selection, request, ids, selection->baseline.entries, "baseline", "baseline");
}
