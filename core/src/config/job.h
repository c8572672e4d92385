/* job.h: what to mutate, how the build runs its tests, and what the user asked for. docs/job.md gives the JSON form.
 * Every path in a job is absolute. */
#ifndef MT_JOB_H
#define MT_JOB_H
#include "base/arena.h"
#include "base/error.h"

typedef struct {
    const char *name, *value;
} mt_setting;
typedef MT_LIST(mt_setting) mt_settings;

typedef enum { MT_RULE_SKIP, MT_RULE_MUTATE, MT_RULE_OUTPUT } mt_rule_kind;

/* An entry under `rules` in mutastic.yaml. */
typedef struct {
    mt_rule_kind kind;
    const char *glob; /* "Class" or "Class#method"; of an output rule, the method that is called */
    const char *reason;
    const char *place; /* "/shop/mutastic.yaml:4:5" */
    bool matched;      /* set by whoever applies it; the user is warned of a rule that matched nothing */
} mt_rule;
typedef MT_LIST(mt_rule) mt_rules;

typedef struct {
    const char *name;
    const char *directory;
    mt_strings classes; /* directories and jars to mutate */
    mt_strings sources, test_sources;
    mt_strings include, exclude; /* class globs from the build */
    const char *operators;       /* sets and names, comma-separated */
    mt_rules rules;              /* of the nearest mutastic.yaml, in its order; modules may share the items */
} mt_module;

typedef struct {
    const char *module;
    mt_strings paths;
} mt_module_patch;

/* One way of starting a test JVM, and the tests that run in it. */
typedef struct {
    const char *name;
    uint32_t module;       /* index of the module that owns the tests */
    const char *java_home; /* nullptr: JAVA_HOME, else `java` on the PATH */
    const char *working_dir;
    mt_strings jvm_args;
    mt_settings env;        /* on top of our own; a nullptr value removes the variable */
    mt_strings class_path;  /* complete and in order: test classes, classes and libraries */
    mt_strings module_path; /* empty unless the tests run as modules */
    MT_LIST(mt_module_patch) patches;
    mt_strings test_classes;                     /* directories and jars */
    bool lists_tests;                            /* false: every class in test_classes that holds tests */
    mt_strings tests;                            /* class names, in the build's order */
    mt_strings frameworks;                       /* of "platform", "junit4" and "testng"; empty: each that is present */
    mt_strings include_methods, exclude_methods; /* Java regular expressions over "pkg.Class#method" */
    mt_strings include_tags, exclude_tags;       /* tag expressions, JUnit 4 categories or TestNG groups */
    mt_strings include_engines, exclude_engines;
    mt_settings configuration; /* the Platform's configuration parameters, or TestNG's settings */
    mt_strings testng_suites;  /* XML files */
    uint32_t fork_every;       /* test classes per JVM; 0: no limit */
} mt_suite;

/* Whether this directory or jar is on one of the suite's paths. */
static inline bool mt_suite_has(const mt_suite *suite, const char *path) {
    MT_EACH (patch, suite->patches)
        if (mt_strings_have(patch->paths, path))
            return true;
    return mt_strings_have(suite->class_path, path) || mt_strings_have(suite->module_path, path);
}

/* A mutant as the ignores and the baseline name it. Only the id identifies it; the rest is for people. */
typedef struct {
    const char *id;
    const char *member; /* "shop.Cart#total" */
    const char *file;   /* relative to the root; nullptr if the source was not found */
    const char *operator_name, *description;
    const char *reason; /* nullptr in the baseline */
} mt_listed_mutant;
typedef MT_LIST(mt_listed_mutant) mt_listed_mutants;

typedef struct {
    mt_strings include, exclude;             /* class globs */
    mt_strings include_tests, exclude_tests; /* "Class" or "Class#method" globs */
    mt_strings only;                         /* mutant ids */
    uint32_t workers;                        /* 0: what cores and memory allow */
    double timeout_factor;                   /* a test may take this many times its unmutated time... */
    double timeout_grace;                    /* ...plus these seconds */
    bool isolate;
    bool audit_arid;
    bool no_cache;
    bool own_tests_only; /* a mutant is judged by its own module's suites alone */
    const char *out;
} mt_options;

typedef struct {
    const char *home; /* the installation: it holds bin/, lib/ and share/ */
    const char *root; /* reports name sources relative to it */
    MT_LIST(mt_module) modules;
    MT_LIST(mt_suite) suites;
    mt_options options;
    mt_listed_mutants ignores; /* sorted by id */
} mt_job;
#endif
