/* The functions of mutastic.h. */
#include "base/files.h"
#include "commands/commands.h"
#include "report/junit_xml.h"

#include <limits.h>
#include <string.h>
#include <uv.h>

const char *mutastic_version(void) {
    return MT_VERSION;
}

const mutastic_command *mutastic_command_at(size_t index) {
    return mt_command_at(index) ? &mt_command_at(index)->shown : nullptr;
}

const mutastic_option *mutastic_option_at(size_t index) {
    return mt_option_at(index) ? &mt_option_at(index)->shown : nullptr;
}

const char *mutastic_option_heading(const char *command, const mutastic_option *option) {
    const mt_command *known = mt_command_named(command);
    mt_option_group group = mt_option_named(option->name)->group;
    return known && known->groups & group ? mt_group_heading(group) : nullptr;
}

static void refuse_command(mt_request *request, const char *name) {
    mt_strings valid = {0};
    for (size_t i = 0; mt_command_at(i); i++)
        MT_PUSH(request->arena, valid, mt_command_at(i)->shown.name);
    mt_fail(&request->refusal, MT_BAD_INPUT, "There is no command '%.200s'. %s", name,
            mt_suggest(request->arena, name, valid));
}

mutastic_request *mutastic_new(const char *command, const char *home) {
    mt_arena *arena = mt_arena_new();
    mt_request *request = MT_NEW(arena, mt_request, 1);
    char current[PATH_MAX] = "/";
    int cause = uv_cwd(current, &(size_t){sizeof current});
    request->arena = arena;
    request->current = mt_strdup(arena, cause ? "/" : current);
    request->home = mt_absolute(arena, request->current, home);
    request->command = mt_command_named(command);
    if (cause)
        mt_fail(&request->refusal, MT_BAD_INPUT, "Cannot find the current directory: %s. Change to one that exists.",
                uv_strerror(cause));
    if (!request->command)
        refuse_command(request, command);
    return request;
}

static bool takes(const mt_command *command, const mt_option *option) {
    return (command->groups | command->tolerated) & option->group;
}

static bool choose(mt_request *request, const char *name, const char *value, mt_error *err) {
    mt_arena *arena = request->arena;
    const mt_option *option = mt_option_named(name);
    const char *flag = mt_format(arena, "%s%.200s", *name == '-' ? "" : "--", name),
               *command = request->command->shown.name;
    if (option && takes(request->command, option))
        return mt_choose(&request->choices, arena,
                         (mt_choice){option, MT_FROM_FLAG, flag, value ? mt_strdup(arena, value) : nullptr},
                         request->current, err);
    if (option)
        return mt_fail(err, MT_BAD_INPUT, "%s is not an option of `%s`. See `mutastic %s --help`.", flag, command,
                       command);
    mt_strings valid = {0};
    for (size_t i = 0; (option = mt_option_at(i)); i++)
        if (takes(request->command, option))
            MT_PUSH(arena, valid, mt_format(arena, "--%s", option->shown.name));
    return mt_fail(err, MT_BAD_INPUT, "Unknown option %s. %s", flag, mt_suggest(arena, flag, valid));
}

/* Options after a refused one still count: one of them may say how to report it. */
void mutastic_set(mutastic_request *request, const char *option, const char *value) {
    mt_error err;
    if (request->command && !choose(request, option, value, &err) && !request->refusal.status)
        request->refusal = err;
}

void mutastic_add_operand(mutastic_request *request, const char *operand) {
    const mt_command *command = request->command;
    if (!request->refusal.status && request->operands.count == command->most_operands)
        mt_fail(&request->refusal, MT_BAD_INPUT, "`%s` does not expect '%.200s'. See `mutastic %s --help`.",
                command->shown.name, operand, command->shown.name);
    MT_PUSH(request->arena, request->operands, mt_strdup(request->arena, operand));
}

const char *mutastic_get(const mutastic_request *request, const char *option) {
    return mt_chosen(request->choices, option);
}

void mutastic_interrupt(mutastic_request *request) {
    request->interrupted = true;
}

void mutastic_free(mutastic_request *request) {
    mt_arena_free(request ? request->arena : nullptr);
}

/* A message gives its cause and then its cure, so the help is its last sentence. */
static const char *last_sentence(const char *message) {
    const char *last = message;
    for (const char *at = message; at[0] && at[1]; at++)
        if (at[0] == '\n' || (at[0] == ' ' && at > message && at[-1] == '.'))
            last = at + 1;
    return last;
}

static mutastic_outcome fail(mt_request *request, const mt_error *err) {
    static const struct {
        const char *code;
        mutastic_outcome outcome;
    } failures[] = {
        [MT_OK] = {"own-fault", MUTASTIC_OWN_FAULT},
        [MT_BAD_INPUT] = {"bad-input", MUTASTIC_BAD_INPUT},
        [MT_UNSUPPORTED] = {"unsupported", MUTASTIC_BAD_INPUT},
        [MT_RED_SUITE] = {"red-suite", MUTASTIC_RED_SUITE},
        [MT_OWN_FAULT] = {"own-fault", MUTASTIC_OWN_FAULT},
        [MT_INTERRUPTED] = {"interrupted", MUTASTIC_INTERRUPTED},
    };
    cJSON *event = mt_event("run-failed");
    mt_text text = {.arena = request->arena};
    mt_say_lines(&text, MT_PLAIN, 0, err->message);
    mt_put_text(event, "code", failures[err->status].code);
    mt_put_text(event, "message", err->message);
    mt_put_text(event, "help", last_sentence(err->message));
    mt_put_number(event, "exit_code", failures[err->status].outcome);
    const char *junit_xml = mt_chosen(request->choices, "junit-xml");
    if (junit_xml && text.data)
        mt_write_junit_xml(junit_xml, MT_JUNIT_ERROR, text.data, "", mt_seconds() - request->started, &(mt_error){0});
    mt_tell(request, event, MT_ERROR, &text);
    return failures[err->status].outcome;
}

mutastic_outcome mutastic_execute(mutastic_request *request, mutastic_listener *listener, void *context) {
    const mt_command *command = request->command;
    mt_error err = {0};
    request->listener = listener;
    request->context = context;
    request->started = mt_seconds();
    bool ok = command &&
              mt_choose_from_environment(&request->choices, request->arena, command->groups, request->current, &err);
    if (request->refusal.status)
        return fail(request, &request->refusal);
    if (ok && command->act(request, &err))
        return request->outcome;
    /* Whatever an interruption broke, it is the cause. */
    if (err.status != MT_INTERRUPTED)
        mt_go_on(request, &err);
    return fail(request, &err);
}
