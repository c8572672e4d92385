/* help.h: --help, from the library's tables of commands and options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H
#include <stdio.h>

void print_commands(FILE *to);
bool print_help(const char *name); /* false if there is no such command */
#endif
