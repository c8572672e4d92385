/* commands.h: a command is a function in a file of its own and a row in commands.c. */
#ifndef MT_COMMANDS_H
#define MT_COMMANDS_H
#include "commands/request.h"

typedef bool mt_action(mt_request *request, mt_error *err);

struct mt_command {
    mutastic_command shown;
    mt_action *act;
    size_t most_operands;
    unsigned groups;    /* of its options */
    unsigned tolerated; /* groups that it takes without effect, so that one set of arguments serves `run` too */
};

mt_action mt_run_command, mt_list_command, mt_report_command, mt_ignore_command, mt_baseline_command, mt_issue_command;
mt_action mt_next_command, mt_explain_command, mt_verify_command, mt_replay_command;

const mt_command *mt_command_at(size_t index);        /* nullptr past the last */
const mt_command *mt_command_named(const char *name); /* nullptr if there is none */
#endif
