/* choices.h: the values that the user gave to options, checked on the way in. Options are named as in options.c. */
#ifndef MT_CHOICES_H
#define MT_CHOICES_H
#include "config/options.h"

typedef struct {
    const mt_option *option;
    mt_choice_origin origin;
    const char *place; /* for messages: "--threshold", "MUTASTIC_THRESHOLD" or "mutastic.yaml:1:12: threshold" */
    const char *value;
} mt_choice;
typedef MT_LIST(mt_choice) mt_choices;

/* A relative path is taken from `directory`. */
bool mt_choose(mt_choices *choices, mt_arena *arena, mt_choice choice, const char *directory, mt_error *err);
/* Reads the MUTASTIC_* variables of the options in these groups. */
bool mt_choose_from_environment(mt_choices *choices, mt_arena *arena, unsigned groups, const char *directory,
                                mt_error *err);

/* The last choice of the strongest origin, or nullptr. */
const mt_choice *mt_choice_of(mt_choices choices, const char *name);
/* These fall back on the default. */
const char *mt_chosen(mt_choices choices, const char *name);
bool mt_chosen_is(mt_choices choices, const char *name, const char *value);
bool mt_chosen_switch(mt_choices choices, const char *name);
double mt_chosen_number(mt_choices choices, const char *name);
mt_strings mt_chosen_list(mt_arena *arena, mt_choices choices, const char *name);

/* An environment variable; nullptr if it is unset or empty. */
const char *mt_getenv(const char *name);
#endif
