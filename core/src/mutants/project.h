/* project.h: the classes of a job and the mutants found in them. */
#ifndef MT_PROJECT_H
#define MT_PROJECT_H
#include "config/job.h"

typedef struct mt_edits mt_edits;

typedef enum { MT_NOT_SKIPPED, MT_SKIP_ARID, MT_SKIP_GENERATED, MT_SKIP_EQUIVALENT, MT_SKIP_USER } mt_skip_kind;

typedef struct {
    char id[14]; /* "m" and 12 hex digits */
    const char *operator_name;
    const char *description; /* "subtracts instead of adding" */
    uint32_t module;         /* index into the job's modules */
    const char *class_name;  /* "shop.Cart$Line"; this and the other names are UTF-8 */
    const char *method;      /* as in the class file: "total", "lambda$total$0" */
    const char *descriptor;
    const char *source_file; /* by package: "shop/Cart.java" */
    uint32_t line;           /* from 1; 0 without debug information */
    bool logic;              /* false if it only changes a text, gives null or drops an argument */
    mt_skip_kind skip;
    const char *skip_rule;   /* "output" */
    const char *skip_reason; /* "arid: output: only writes a log line" */
    bool to_judge;           /* not skipped, or arid in an audit */
    const mt_edits *edits;
} mt_mutant;

/* A directory or jar of the job: some module's classes, or some suite's test classes. */
typedef struct {
    const char *path;
    bool is_tests;
    const char *module_name; /* from its module-info, or NULL */
    mt_strings class_names;  /* "shop.CartTest", in a fixed order, without module-info and package-info */
} mt_entry;

typedef struct mt_project {
    MT_LIST(mt_entry) entries;
    MT_LIST(mt_mutant) mutants; /* in a fixed order: module, file, line, place in the code, operator */
} mt_project;

/* Reads the modules' classes and finds their mutants; `with_tests` reads the suites' test classes too.
 * The job outlives the project. */
bool mt_project_load(mt_project **out, const mt_job *job, bool with_tests, mt_error *err);
void mt_project_free(mt_project *project); /* accepts NULL */
#endif
