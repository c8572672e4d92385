/* options.h: the one table of options, behind flags, MUTASTIC_* variables, keys of mutastic.yaml and --help. */
#ifndef MT_OPTIONS_H
#define MT_OPTIONS_H
#include "base/arena.h"
#include "base/error.h"
#include "mutastic.h"

typedef enum {
    MT_SWITCH,
    MT_TEXT,
    MT_PATH,
    MT_NUMBER,
    MT_WHOLE_NUMBER,
    MT_ONE_OF, /* the choices are the value's name */
    /* These can be repeated. */
    MT_WORDS, /* comma-separated */
    MT_TEXTS,
    MT_PATHS,
} mt_option_type;

/* A command takes options by the group, and its help shows them so. */
typedef enum {
    MT_GROUP_JOB = 1 << 0,
    MT_GROUP_MUTANTS = 1 << 1,
    MT_GROUP_TESTS = 1 << 2,
    MT_GROUP_OUTCOME = 1 << 3,
    MT_GROUP_IGNORE = 1 << 4,
    MT_GROUP_ISSUE = 1 << 5,
    MT_GROUP_COMMON = 1 << 6,
    MT_GROUP_FOLLOW_UP = 1 << 7,
    MT_GROUP_NEXT = 1 << 8,
} mt_option_group;

/* Where a value comes from, strongest first. */
typedef enum { MT_FROM_FLAG, MT_FROM_VARIABLE, MT_FROM_FILE } mt_choice_origin;

typedef struct {
    mutastic_option shown;
    double least, most; /* of a number */
    mt_option_type type;
    mt_option_group group;
    mt_choice_origin weakest; /* it can be set there and anywhere stronger */
    bool adds_up;             /* a stronger origin adds to a weaker one */
    bool per_module;          /* a module's own mutastic.yaml can set it */
} mt_option;

const mt_option *mt_option_at(size_t index);        /* nullptr past the last */
const mt_option *mt_option_named(const char *name); /* nullptr if there is none */
const char *mt_group_heading(mt_option_group group);
#endif
