/* surroundings.h: all but the project's classes that a verdict may depend on. If any of it changes, nothing is reused.
 */
#ifndef MT_SURROUNDINGS_H
#define MT_SURROUNDINGS_H
#include "mutants/project.h"

typedef struct {
    const char *name; /* for people: "the variable LANG", "data/rates.csv" */
    uint64_t digest;
} mt_circumstance;
typedef MT_LIST(mt_circumstance) mt_surroundings;

/* Adds the project's own files, less its sources, its builds' outputs and what tools keep there. */
bool mt_survey_files(mt_surroundings *out, mt_arena *arena, const mt_job *job, const mt_project *project,
                     mt_error *err);

/* How a suite's JVMs are started. */
typedef struct {
    const mt_suite *suite;
    const char *java;
    mt_strings arguments, environment;
    mt_bytes settings; /* which choose among the tests */
} mt_start;

/* Adds that, with the JDK, the libraries, the resources and mutastic itself. */
bool mt_survey_start(mt_surroundings *out, mt_arena *arena, const mt_job *job, const mt_project *project,
                     const mt_start *start, mt_error *err);
#endif
