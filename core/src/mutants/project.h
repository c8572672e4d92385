/* project.h: the classes of a job and the mutants found in them. */
#ifndef MT_PROJECT_H
#define MT_PROJECT_H
#include "config/job.h"

typedef struct mt_edits mt_edits;

typedef enum { MT_NOT_SKIPPED, MT_SKIP_ARID, MT_SKIP_GENERATED, MT_SKIP_EQUIVALENT, MT_SKIP_USER } mt_skip_kind;

typedef enum {
    MT_SITE_NONE,
    MT_SITE_CONDITION,   /* "<", "==", "== null", "!= null"; "" tests a boolean, and "!" its opposite */
    MT_SITE_CONNECTOR,   /* "&&", "||"; it stands at the last condition of its left side */
    MT_SITE_BINARY,      /* "+", "<<", "&" of ints and longs, in compound assignments too; `~x` is "^" */
    MT_SITE_NEGATION,    /* "-" */
    MT_SITE_INCREMENT,   /* "++", "--", "+=", "-=" on an int local, with a constant step */
    MT_SITE_RETURN,      /* "return", with a value */
    MT_SITE_CALL,        /* the method's name; "<init>" for `new` */
    MT_SITE_STORE,       /* the local's name, or "" */
    MT_SITE_FIELD_WRITE, /* the field's name */
    MT_SITE_CONSTANT,    /* an int, long, char or boolean in decimal; a string's text after a '"' */
    MT_SITE_THROW,       /* "throw" */
    MT_SITE_SWITCH,      /* "switch" */
    MT_SITE_BODY,        /* the method's name */
} mt_site_kind;

/* What identifies a mutant's token in its source line. Code does not say which way round a condition was written, so
 * `original` is the likelier; where the source has its opposite, the opposite of `replacement` applies. */
typedef struct {
    mt_site_kind kind;
    const char *original;
    const char *replacement; /* a token, name or value; "" if the original is dropped. docs/operators.md lists them */
    /* Among the sites of its kind on its line in its method, from 0 in the order in which they are evaluated. */
    uint32_t ordinal, count; /* a connector has its condition's; the constant of `x > 0` or `i += 5` has 0 of 0 */
    uint32_t same_ordinal, same_count; /* the same, among those with its `original` */
} mt_site;

typedef struct {
    char id[14]; /* "m" and 12 hex digits */
    const char *operator_name;
    const char *pit_mutator; /* the full name of PIT's nearest mutator class */
    const char *description; /* "subtracts instead of adding" */
    uint32_t module;         /* index into the job's modules */
    const char *class_name;  /* "shop.Cart$Line"; this and the other names are UTF-8 */
    const char *method;      /* as in the class file: "total", "lambda$total$0" */
    const char *descriptor;
    const char *source_file; /* by package: "shop/Cart.java" */
    uint32_t line;           /* from 1; 0 without debug information */
    mt_site site;
    bool logic; /* false if it only changes a text, gives null or drops an argument */
    mt_skip_kind skip;
    const char *skip_rule;   /* "output" */
    const char *skip_reason; /* "arid: output: only writes a log line" */
    bool demanded;           /* @DoMutate covers it */
    bool to_judge;           /* not skipped, or arid in an audit */
    const mt_edits *edits;
} mt_mutant;

/* A directory or jar of the job: some module's classes, or some suite's test classes. */
typedef struct {
    const char *path;
    bool is_tests;
    const char *module_name; /* from its module-info, or nullptr */
    mt_strings class_names;  /* "shop.CartTest", in a fixed order, without module-info and package-info */
} mt_entry;

typedef struct mt_project {
    MT_LIST(mt_entry) entries;
    MT_LIST(mt_mutant) mutants; /* in a fixed order: module, file, line, place in the code, operator */
} mt_project;

/* Reads the modules' classes and finds their mutants; `with_tests` reads the suites' test classes too.
 * The job outlives the project. */
bool mt_project_load(mt_project **out, const mt_job *job, bool with_tests, mt_error *err);
/* Whether a class ("shop.Cart") was searched for this operator's mutants. */
bool mt_project_looked_for(const mt_project *project, const char *class_name, const char *operator_name);
void mt_project_free(mt_project *project); /* accepts nullptr */
#endif
