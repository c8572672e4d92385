/* arguments.h: from the command line to a request. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H
#include "mutastic.h"

typedef struct {
    char **items; /* each allocated; a nullptr follows the last */
    int count;
} arguments;

/* The program's arguments, with each @FILE replaced by its lines and each option joined to its value by "=".
 * Complains on stderr if it fails. */
bool arguments_gather(arguments *out, int count, char **given);
void arguments_free(arguments *all);
bool arguments_have(const arguments *all, const char *flag);
/* The first is the command, and is passed over. */
void arguments_apply(const arguments *all, mutastic_request *request);

#endif
