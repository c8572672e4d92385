/* mutastic.h: mutation testing for the JVM. A request goes in and events come out; docs/library.md has an example.
 * The library prints nothing, never exits and installs no signal handler. The caller ignores SIGPIPE. */
#ifndef MUTASTIC_H
#define MUTASTIC_H
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MUTASTIC_API __attribute__((visibility("default")))

typedef enum {
    MUTASTIC_PASSED = 0,
    MUTASTIC_NOT_PASSED = 1, /* below the threshold, or a new miss */
    MUTASTIC_BAD_INPUT = 2,
    MUTASTIC_RED_SUITE = 3, /* tests fail unmutated */
    MUTASTIC_OWN_FAULT = 4,
    MUTASTIC_INTERRUPTED = 130,
} mutastic_outcome;

/* Valid until the listener returns. */
typedef struct {
    const char *reason;        /* "mutant-finished" */
    const char *json;          /* the whole event, on one line */
    const char *text;          /* lines for people, with no last newline; NULL if there is nothing to show */
    const char *coloured_text; /* the same for a terminal */
    const char *level;         /* of the text: "info", "warning" or "error" */
    bool is_result;            /* the text is what was asked for, rather than progress or a complaint */
} mutastic_event;

typedef void mutastic_listener(void *context, const mutastic_event *event);

typedef struct mutastic_request mutastic_request;

/* `command` is as on the command line: "run". `home` is the installation, which holds bin/, lib/ and share/.
 * Strings are copied, here and below. Whatever is wrong with a request is reported when it is executed. */
MUTASTIC_API mutastic_request *mutastic_new(const char *command, const char *home);
/* An option by its flag's name without the dashes. A NULL value is the flag standing alone. */
MUTASTIC_API void mutastic_set(mutastic_request *request, const char *option, const char *value);
MUTASTIC_API void mutastic_add_operand(mutastic_request *request, const char *operand);
/* Once for each request. The listener is called on this thread. */
MUTASTIC_API mutastic_outcome mutastic_execute(mutastic_request *request, mutastic_listener *listener, void *context);
/* What an option comes to after variables, mutastic.yaml and defaults, or NULL. For the listener, or afterwards. */
MUTASTIC_API const char *mutastic_get(const mutastic_request *request, const char *option);
/* Safe from another thread or a signal handler. */
MUTASTIC_API void mutastic_interrupt(mutastic_request *request);
MUTASTIC_API void mutastic_free(mutastic_request *request); /* accepts NULL */

/* For clients that parse arguments or show help. */

typedef struct {
    const char *name;
    const char *operands; /* "[DIR]" */
    const char *help;
} mutastic_command;

typedef struct {
    const char *name;
    const char *value_name; /* "N", or the choices, "plain|classic"; NULL for a switch */
    const char *help;
    const char *fallback; /* the default, if it is a fixed one */
    const char *alone;    /* what the flag means with no value; NULL if it needs one */
} mutastic_option;

MUTASTIC_API const char *mutastic_version(void);
/* These two return NULL past the last. */
MUTASTIC_API const mutastic_command *mutastic_command_at(size_t index);
MUTASTIC_API const mutastic_option *mutastic_option_at(size_t index);
/* The heading under which a command's help shows an option, or NULL if it does not. */
MUTASTIC_API const char *mutastic_option_heading(const char *command, const mutastic_option *option);

#ifdef __cplusplus
}
#endif
#endif
