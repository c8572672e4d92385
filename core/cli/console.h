/* console.h: shows events: results on stdout, and progress and complaints on stderr. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H
#include "mutastic.h"

typedef struct {
    mutastic_request *request;
    bool lists; /* stdout is for the mutants alone */
    bool shows_bar;
    int write_error; /* errno of stdout */
} console;

mutastic_listener console_show;
void console_finish(console *screen);
#endif
