/* ledger.h: what is known of one suite, from this run and earlier ones. Runs are numbered, so that an entry can tell
 * which tests have changed since it was made. Methods are numbered as in the inventory. */
#ifndef MT_LEDGER_H
#define MT_LEDGER_H
#include "base/index.h"
#include "reuse/inventory.h"
#include "reuse/surroundings.h"

#define MT_UNKNOWN UINT32_MAX

typedef struct {
    const char *name;
    uint32_t group, cases;
    double seconds;
    bool is_flaky;
    bool is_gone; /* its group has been recorded anew */
} mt_known_test;

/* A top-level class with those inside it: the least that can be recorded by itself. */
typedef struct {
    const char *name;
    mt_indexes tests;
    mt_indexes methods;  /* that they enter with no mutant on */
    mt_indexes builds;   /* the classes whose static fields they leave changed */
    uint32_t changed_in; /* the last run before which one of those changed */
    uint32_t exposed_in; /* the same, for any code that a mutant could lead them into */
    bool is_recorded;
    bool has_run_again; /* so that its first-use code is known */
    bool is_doubtful;   /* a test is flaky or cannot run, which the next run finds out for itself */
} mt_test_group;

typedef enum { MT_NOT_TRIED, MT_FOUND_MISSED, MT_FOUND_CAUGHT, MT_FOUND_TIMED_OUT } mt_finding;

/* What the suite made of one mutant. A mutant that no test reaches is found missed. */
typedef struct {
    const char *id;
    uint32_t method;                   /* one that holds it */
    uint32_t made_in;                  /* 0 if only the catcher's name is known */
    mt_indexes reached_by, changed_by; /* tests */
    mt_finding finding;
    uint32_t catcher;
    const char *catcher_name, *reason, *fresh_jvm;
    mt_indexes trace; /* the methods that its tests entered with it on */
    bool is_traced;
    bool is_wide;     /* tests that do not reach it may use what it built */
    bool is_in_doubt; /* the run has yet to examine its catcher */
} mt_ledger_entry;

typedef struct {
    mt_arena *arena;
    uint32_t run;
    bool is_entangled;             /* its tests need one another, or what they enter is not known: it only runs whole */
    MT_LIST(mt_test_group) groups; /* in the build's order. The last has no name, and any test that fits no other */
    MT_LIST(mt_known_test) tests;
    MT_LIST(mt_ledger_entry *) entries;
    mt_index *groups_by_name, *entries_by_id;
    /* Without a cache, these are empty. */
    mt_inventory *inventory;
    bool *is_in_view; /* per class: it is on the suite's paths */
    mt_surroundings surroundings;
    uint8_t *roles; /* per method */
} mt_ledger;

/* A method may serve tests that do not enter it. */
enum { MT_BUILDS_FOR_OTHERS = 1, MT_RUNS_IN_DISCOVERY = 2 };

/* Knows nothing but the names of the classes to search for tests. */
mt_ledger *mt_ledger_new(mt_arena *arena, mt_strings class_names);
uint32_t mt_group_of(const mt_ledger *ledger, const char *class_name);
/* Adds it if it is new. */
mt_ledger_entry *mt_entry_of(mt_ledger *ledger, const char *id);
const mt_test_group *mt_group_of_test(const mt_ledger *ledger, uint32_t test);

/* Whether the entry still says which of the group's tests reach its mutant, and what they do with it on. */
bool mt_knows_reach(const mt_ledger_entry *entry, const mt_test_group *group);
bool mt_knows_outcome(const mt_ledger_entry *entry, const mt_test_group *group);
bool mt_catch_stands(const mt_ledger *ledger, const mt_ledger_entry *entry);

/* These two need the inventory. Per method: the groups that enter it. */
mt_indexes *mt_find_visitors(const mt_ledger *ledger, mt_arena *arena);
bool mt_has_role(const mt_ledger *ledger, mt_indexes methods);
#endif
