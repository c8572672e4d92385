/* session.h: what the stages of judging know about one suite. The atomic fields change while several threads work;
 * the others only between stages, or under the lock. */
#ifndef MT_SESSION_H
#define MT_SESSION_H
#include "mutants/weave.h"
#include "reuse/ledger.h"
#include "run/crew.h"
#include "run/jvm.h"

#include <uv.h>

#define MT_NO_UNIT UINT32_MAX
/* What a test costs the framework even if it does nothing. */
constexpr double MT_LAUNCH_SECONDS = 0.0002;
constexpr double MT_JVM_START_SECONDS = 0.3;

/* The least that can run by itself: a test method with all its cases, or a class whose tests belong together. */
typedef struct {
    const char *key, *name;
    uint32_t test_class;         /* index into the session's classes */
    _Atomic double cold_seconds; /* the longest of its first runs, with its class's set-up */
    double warm_seconds;
    uint64_t turns; /* of loops, unmutated */
    uint32_t cases;
    atomic_uint case_failures; /* of one of its cases by itself, with no mutant on */
    bool is_left_out;          /* disabled, flaky, or unable to run on copies: it judges nothing */
    bool is_flaky;
    bool needs_plain;     /* it fails on woven classes, so what it reaches is not known */
    bool is_noisy;        /* it reaches other code from run to run */
    bool has_first_use;   /* its own first run does something that later ones do not */
    bool does_less_later; /* some of that it does not do again */
    bool may_register;    /* and that code may leave something with a library */
    mt_counts first_use;  /* the counts that fall later, if a library may be the cause: see revival.h */
    _Atomic enum { MT_UNTRIED, MT_REVIVES, MT_STAYS_DONE } revival;
    bool is_exposed;       /* see leaks.h */
    bool changes_settings; /* it leaves the JDK's properties or locale changed */
    mt_indexes builds;     /* the classes whose static fields it leaves changed, as indexes into the session's users */
    mt_indexes readers;    /* the methods that it enters and that name static fields */
    uint32_t needs_from;   /* it passes only after the units from this one on; itself if it needs none */
    atomic_bool needs_fresh;               /* it cannot be trusted to pass in a warm JVM */
    atomic_bool is_suspect;                /* it gave two answers to one question, and has not been examined since */
    atomic_bool passes_alone, fails_alone; /* seen to, in a new JVM */
    atomic_bool has_wavered;               /* it has failed with no mutant on, just after one */
    atomic_bool has_cost_a_worker;         /* under some mutant it computed, allocated or waited without end */
    atomic_uint warm_failures;
    atomic_ullong microseconds;                     /* that workers have spent on it */
    _Atomic double quickest_pass, quickest_failure; /* with a mutant on, or 0 */
    uint32_t misses, catches;
} mt_unit;

static inline bool mt_is_slow(const mt_unit *unit) {
    return unit->warm_seconds > 2;
}

static inline bool mt_loops_for_long(const mt_unit *unit) {
    enum { MANY_TURNS = 500000 };
    return unit->turns > MANY_TURNS;
}

static inline bool mt_is_long(const mt_unit *unit) {
    return mt_loops_for_long(unit) || mt_is_slow(unit);
}

typedef struct {
    const char *name;
    uint32_t first_unit, unit_count;
    mt_indexes methods; /* that its units enter, with the initialisers that they set off */
    mt_indexes builds;  /* the woven classes whose static fields it leaves changed, in its set-up too */
    bool has_run_again;
    atomic_bool may_clash;     /* one of its tests has failed for no reason of a mutant's */
    _Atomic double busy_until; /* these three belong to hold.c */
    uint32_t sharers;
    bool is_claimed;
} mt_test_class;

/* What the recording says of a mutant. */
typedef struct {
    mt_indexes reached_by, changed_by; /* units, in order */
    uint32_t initialised_by;           /* a unit during which an initialiser reached it, or MT_NO_UNIT */
    bool changes_initialiser;
    bool is_near_first_use;
    bool may_be_registered; /* what runs it once may have left its work with a library, out of a reload's reach */
    mt_indexes initialises; /* the woven classes whose initialisers it changes */
    bool runs_later;        /* not on first use alone */
    uint32_t last_catcher;  /* in an earlier run, or MT_NO_UNIT */
} mt_reach;

typedef struct {
    mt_jvm *jvm;
    bool knows_all;    /* it has searched every test class */
    bool has_reloaded; /* see reload.h */
    bool has_had_a_mutant;
    bool is_dirty; /* as its last trial was */
    bool *warmed;  /* per unit: it has passed here with no mutant on */
} mt_worker;

static inline bool mt_is_warmed(const mt_worker *worker, uint32_t unit) {
    return worker->warmed && worker->warmed[unit];
}

/* A static field, with a hash of what it holds. */
typedef struct {
    const char *owner, *field; /* "shop.Cart" and "shop.Cart.count" */
    uint64_t hash;
} mt_field_print;
typedef MT_LIST(mt_field_print) mt_field_prints;

/* They are listed as they end, so each comes after those that it set off. */
typedef struct {
    uint32_t woven_class, unit;
    mt_counts counts;
    uint64_t depth;
    mt_field_prints outlines; /* of its class's fields; these hashes are rough, but the same in any JVM */
    bool may_register;        /* it, or one that it set off; known once the recording is read */
} mt_initialiser;
typedef MT_LIST(mt_initialiser) mt_initialisers;

typedef struct mt_session mt_session;
typedef struct mt_solos mt_solos;

/* One thread's place in the pool. */
typedef struct {
    mt_session *session;
    uint32_t number; /* from 1 */
    mt_worker warm;
    bool optimises; /* all its JVMs do, from now on */
} mt_lane;

struct mt_session {
    mt_arena *arena;
    const mt_weave *weave;
    mt_crew *crew;
    mt_guard *guard;
    mt_launch launch;
    mt_form woven, unmutated; /* the second is plain copies, for a control run */
    mt_strings class_names;   /* to search for tests */
    bool is_narrow;           /* they are only some of the suite's */
    bool lacks_tests;         /* those may need the others, so the session is of no use */
    bool has_plain_tests;     /* their classes are not woven */
    bool traces;              /* it notes the methods that each mutant leads into */
    bool is_judging;
    mt_timings *timings;
    MT_LIST(mt_lane) lanes;
    bool allows_one_jvm; /* its tests keep a port or a lock for as long as their JVM lives */

    MT_LIST(mt_unit) units; /* in the build's order */
    MT_LIST(mt_test_class) classes;
    atomic_bool is_timed;     /* the units have their cold_seconds */
    double first_use_seconds; /* the most that one unit paid for being first, which another may pay in its place */
    double first_use_waits;   /* the same, of time that it did not spend computing */
    bool *is_mutant_probe;
    uint32_t *method_of;          /* per probe */
    uint8_t *roles;               /* per method: MT_BUILDS_FOR_OTHERS and the like */
    mt_reach *reach;              /* per mutant */
    mt_indexes first_use_probes;  /* that only first runs reach */
    mt_indexes first_use_methods; /* the entry probes of the methods that hold them */
    MT_LIST(mt_indexes) users;    /* per class that some unit builds on: the units that can see its fields */
    /* Per woven class whose initialiser has run: the same, and the classes whose initialisers can. */
    mt_indexes *heirs, *copiers;
    mt_initialisers initialisers; /* as they were recorded */
    atomic_int reload_credit;     /* falls each time that a reload of many units is of no use */
    mt_indexes dependents;        /* units that need others before them, or plain classes */
    mt_solos *solos;

    uv_mutex_t lock;
    uv_cond_t released;
    uint32_t holders; /* these two belong to hold.c */
    bool is_claimed;
};

/* What a mutant got from this suite. */
typedef struct {
    mt_result result; /* MT_PENDING: none yet */
    uint32_t unit;    /* that caught it */
    const char *reason, *fresh_jvm;
    bool was_confirmed_alone;
    bool was_reloaded; /* so what ran is not traced */
} mt_ruling;

/* The units from `first` up to `end` that judge. */
mt_indexes mt_units_between(const mt_session *session, mt_arena *arena, uint32_t first, uint32_t end);
mt_indexes mt_one_unit(mt_arena *arena, uint32_t unit);
/* Of those before unit `end`. */
double mt_cold_seconds(const mt_session *session, mt_indexes units, uint32_t end);
bool mt_is_of_the_tests(const mt_session *session, const mt_woven_class *cls); /* accepts nullptr */
/* Whether a catch by this unit may yet be withdrawn. */
bool mt_may_catch_falsely(const mt_session *session, uint32_t index);
#endif
