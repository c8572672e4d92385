/* trial.h: has a worker run some units, and says what came of it. */
#ifndef MT_TRIAL_H
#define MT_TRIAL_H
#include "run/hold.h"
#include "run/worker.h"

typedef struct {
    mt_indexes units;
    unsigned flags; /* MT_RUN_... */
    mt_privacy privacy;
    const mt_woven_mutant *mutant; /* to turn on, or nullptr */
    bool is_out_of_order;          /* a unit may have to do first-use work that another did in the recording */
    bool hurries;                  /* but little is allowed for that, and the caller looks into a late ending */
    mt_strings reloaded;           /* copies of the project to load anew, in a loader of their own */
    mt_strings inspected;          /* classes to initialise there in place of the unit, which gives the budget */
    mt_strings cases;              /* of its one unit, if only some are to run */
    uint32_t case_limit;           /* a unit has passed once it gets to this many test cases; 0: no limit */
    bool is_short_of_fuel;         /* the mutant is known to loop, so there is no need to be generous */
} mt_plan;

typedef enum {
    MT_PASSED,
    MT_FAILED,
    MT_SPUN,       /* a loop used up its fuel */
    MT_OVERWORKED, /* this and the rest cost the worker */
    MT_OVERDUE,
    MT_EXITED,
    MT_BROKE, /* the test framework itself threw */
    MT_DIED,
    MT_STOPPED, /* the crew is stopping */
} mt_ending;

/* A static field that was left changed. */
typedef struct {
    const char *owner, *field; /* "shop.Cart" and "shop.Cart.count"; the owner of the JDK's settings is "" */
    bool was_replaced;         /* by a new object */
    bool is_rebuilt;           /* by each run of its test class; known once the builders are */
    bool is_in_set_up;         /* of the class */
} mt_change;

typedef struct {
    MT_LIST(mt_change) changes;
    mt_counts counts;     /* a probe may come more than once */
    mt_counts shared;     /* the part of them from its class's set-up and tear-down */
    double seconds, busy; /* the second as in clock.h */
    uint64_t turns;
    uint32_t cases;
    bool was_skipped;
    const char *failure; /* "shop.CartTest#addsUp failed: ...", or nullptr */
} mt_outcome;

typedef struct {
    mt_ending ending;
    uint32_t at, unit;  /* the position and unit at which it first went wrong */
    const char *reason; /* what went wrong, in words */
    const char *causes; /* the classes of what was thrown, each after a space */
    uint32_t cases;     /* that the unit had got to when it failed */
    const char *failed_case;
    const char *leftovers; /* why the worker should go, or nullptr */
    mt_outcome *outcomes;  /* per position */
    mt_initialisers initialisers;
    mt_field_prints fields;        /* of an inspection */
    mt_counts trace;               /* if the plan asked for it */
    bool has_left_state, is_dirty; /* see MT_LEFT */
    bool is_endless;               /* the loop that spun was proved to be */
    bool is_stuck;                 /* overdue, and proved to wait for ever */
    double expected;               /* the seconds from which the budget of a late unit came */
} mt_trial;

/* Has the worker search these test classes. `found`, if given, gets a report per unit. */
typedef MT_LIST(mt_report) mt_reports;
mt_trial mt_discover(mt_worker *worker, const mt_lane *lane, mt_arena *arena, mt_strings class_names,
                     mt_reports *found);

/* One launch in a worker that is running. */
mt_trial mt_try(mt_worker *worker, const mt_lane *lane, mt_arena *arena, mt_plan plan);

/* Learns from an unmutated trial what those that passed take when no other unit has done their first-use work. */
void mt_note_cold_seconds(mt_session *session, mt_indexes units, const mt_trial *trial);
/* Whether a plan that hurries may be short of time for that work. */
bool mt_may_hurry_too_much(const mt_session *session);
#endif
