#include "help.h"

#include "mutastic.h"

#include <popt.h>
#include <string.h>

enum { MOST_OPTIONS = 128, LONGEST_HELP = 256 };

void print_commands(FILE *to) {
    const mutastic_command *command;
    fputs("Mutation testing for the JVM: it makes small changes to your code, and shows which ones no test notices.\n\n"
          "Usage: mutastic COMMAND [OPTION...]\n\n",
          to);
    for (size_t i = 0; (command = mutastic_command_at(i)); i++)
        fprintf(to, "  %-8s %-9s  %s\n", command->name, command->operands, command->help);
    fputs("\nTo start, in a Maven or Gradle project: mutastic run\n"
          "`mutastic COMMAND --help` lists a command's options, and `mutastic --version` gives the version.\n",
          to);
}

static void print_options(const mutastic_command *command) {
    /* One table per heading, each with its terminator, all in `rows`. */
    struct poptOption rows[2 * MOST_OPTIONS] = {0}, tables[MOST_OPTIONS] = {0}, *row = rows, *table = tables;
    char helps[MOST_OPTIONS][LONGEST_HELP], usage[LONGEST_HELP];
    const mutastic_option *option;
    for (size_t i = 0; i < MOST_OPTIONS - 1 && (option = mutastic_option_at(i)); i++) {
        const char *heading = mutastic_option_heading(command->name, option);
        if (!heading)
            continue;
        if (table == tables || strcmp(table[-1].descrip, heading) != 0)
            *table++ = (struct poptOption){.argInfo = POPT_ARG_INCLUDE_TABLE, .arg = ++row, .descrip = heading};
        snprintf(helps[i], LONGEST_HELP, option->fallback ? "%s (default: %s)" : "%s", option->help, option->fallback);
        unsigned takes =
            !option->value_name ? POPT_ARG_NONE : POPT_ARG_STRING | (option->alone ? POPT_ARGFLAG_OPTIONAL : 0);
        *row++ = (struct poptOption){
            .longName = option->name, .argInfo = takes, .descrip = helps[i], .argDescrip = option->value_name};
    }
    poptContext context = poptGetContext(nullptr, 1, (const char *[]){"mutastic", nullptr}, tables, 0);
    snprintf(usage, sizeof usage, "%s [OPTION...] %s", command->name, command->operands);
    poptSetOtherOptionHelp(context, usage);
    poptPrintHelp(context, stdout, 0);
    poptFreeContext(context);
}

bool print_help(const char *name) {
    const mutastic_command *command;
    for (size_t i = 0; (command = mutastic_command_at(i)); i++) {
        if (strcmp(command->name, name) != 0)
            continue;
        printf("%s.\n\n", command->help);
        print_options(command);
        puts("\n@FILE stands for the arguments in FILE, one on each line. Most options can also\n"
             "be set as variables (MUTASTIC_THRESHOLD) or in mutastic.yaml; a flag wins.\n\n"
             "Exit: 0 passed; 1 below the threshold, or a new miss; 2 bad usage or input;\n"
             "3 tests fail unmutated; 4 a fault of mutastic; 130 interrupted.");
        return true;
    }
    return false;
}
