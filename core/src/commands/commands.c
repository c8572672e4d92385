#include "commands/commands.h"

#include <string.h>

enum {
    FINDING = MT_GROUP_COMMON | MT_GROUP_JOB | MT_GROUP_MUTANTS,
    JUDGING = MT_GROUP_TESTS | MT_GROUP_OUTCOME,
};

static const mt_command commands[] = {
    {{"run", "[DIR]", "Mutate the code, run the tests and score them"},
     mt_run_command,
     1,
     FINDING | JUDGING | MT_GROUP_FOLLOW_UP | MT_GROUP_NEXT,
     0},
    {{"list", "[DIR]", "List the mutants and skips, running no test"}, mt_list_command, 1, FINDING, JUDGING},
    {{"next", "", "Show the last run's misses, most worth fixing first"},
     mt_next_command,
     0,
     MT_GROUP_COMMON | MT_GROUP_NEXT,
     FINDING | JUDGING},
    {{"explain", "ID...", "Show a mutant's diff, the tests that reach it, and why it got its result"},
     mt_explain_command,
     SIZE_MAX,
     MT_GROUP_COMMON,
     FINDING | JUDGING},
    {{"verify", "ID...", "Judge these mutants again, and pass if each is caught or skipped"},
     mt_verify_command,
     SIZE_MAX,
     MT_GROUP_COMMON | MT_GROUP_JOB | MT_GROUP_TESTS,
     FINDING | JUDGING},
    {{"ignore", "ID...", "Record that no test has to notice a mutant"},
     mt_ignore_command,
     SIZE_MAX,
     MT_GROUP_COMMON | MT_GROUP_IGNORE,
     0},
    {{"baseline", "", "Freeze the last run's misses, for `run --fail-on-new`"},
     mt_baseline_command,
     0,
     MT_GROUP_COMMON,
     0},
    {{"report", "[PART...]", "Merge the reports of shards or modules, or show the last run's again"},
     mt_report_command,
     SIZE_MAX,
     MT_GROUP_COMMON | MT_GROUP_OUTCOME,
     0},
    {{"issue", "[FILE]", "Open, update or close the GitHub issue about a drop in the score"},
     mt_issue_command,
     1,
     MT_GROUP_COMMON | MT_GROUP_ISSUE,
     0},
};

const mt_command *mt_command_at(size_t index) {
    return index < sizeof commands / sizeof *commands ? &commands[index] : nullptr;
}

const mt_command *mt_command_named(const char *name) {
    for (size_t i = 0; mt_command_at(i); i++)
        if (strcmp(commands[i].shown.name, name) == 0)
            return &commands[i];
    return nullptr;
}
