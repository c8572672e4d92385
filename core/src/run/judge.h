/* judge.h: runs the tests against a project's mutants and gives each its verdict. */
#ifndef MT_JUDGE_H
#define MT_JUDGE_H
#include "mutants/project.h"

#include <stdatomic.h>

typedef enum {
    MT_PENDING, /* the run ended before its turn */
    MT_CAUGHT,
    MT_MISSED,
    MT_TIMED_OUT,
    MT_NOT_COVERED,
    MT_SKIPPED,
    MT_NO_VERDICT, /* its worker kept dying */
} mt_result;

/* A test method with all its cases, or a class whose tests only run together. */
typedef struct {
    const char *name;       /* "shop.CartTest#addsUp", or "shop.CartTest" */
    const char *class_name; /* "shop.CartTest" */
    uint32_t suite;         /* index into the job's suites */
    double seconds;         /* unmutated */
    bool flaky;             /* it judges nothing */
    double spent;           /* seconds, by all workers in this run */
} mt_test;

#define MT_NO_TEST UINT32_MAX

typedef struct {
    mt_result result;      /* of an arid mutant in an audit: what it got there */
    const char *reason;    /* the test's failure, the budget that ran out, or the worker's last output; or nullptr */
    uint32_t caught_by;    /* index into tests, or MT_NO_TEST */
    mt_indexes covered_by; /* the tests that reach it */
    bool never_differed;   /* missed because no test made it give another value */
    const char *fresh_jvm; /* why it needed a JVM of its own, or nullptr */
    bool is_reused;        /* from an earlier run */
    double spent;          /* seconds */
} mt_verdict;

/* What a worker spends its time on. */
typedef enum {
    MT_STARTING,
    MT_FINDING_TESTS,
    MT_RECORDING,
    MT_WARMING_UP,
    MT_TESTING,
    MT_GUARDING,
    MT_TESTING_AFRESH,
    MT_TIMING_OUT,
    MT_WAITING,
    MT_ACTIVITIES
} mt_activity;

typedef struct {
    atomic_ullong microseconds[MT_ACTIVITIES];
    double available; /* seconds of all workers together */
    /* The tests that had to run, once each and at their best pace: all, each catcher, and each judge of a miss. */
    double floor_of_suite, floor_of_catches, floor_of_misses;
} mt_timings;

typedef struct {
    MT_LIST(mt_test) tests;
    size_t test_cases;    /* as a build counts them: each case of a parameterized test is one */
    mt_verdict *verdicts; /* per mutant of the project */
    const char *no_reuse; /* why what an earlier run found was of no use, or nullptr */
    mt_timings timings;
} mt_judgement;

/* Called on the thread that called mt_judge. */
typedef struct {
    void *context;
    void (*phase)(void *context, const char *name, bool finished); /* "weave", "record", "judge" */
    void (*progress)(void *context, size_t done, size_t total);    /* within the phase; total is 0 if unknown */
    void (*verdict)(void *context, size_t mutant); /* again for the same mutant if a flaky test's catch is withdrawn */
    void (*warning)(void *context, const char *message);
    const atomic_bool *interrupted; /* once set, mt_judge ends its workers and fails with MT_INTERRUPTED */
} mt_observer;

/* *out lives in the arena, is filled as the run goes, and after a failure holds what was finished. */
bool mt_judge(mt_judgement *out, mt_arena *arena, const mt_job *job, const mt_project *project,
              const mt_observer *observer, mt_error *err);
#endif
