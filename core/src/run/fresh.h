/* fresh.h: judges a mutant as a person would: the plain edit, in a new JVM. All that a warm worker cannot be sure of
 * ends here, and --isolate sends every mutant. */
#ifndef MT_FRESH_H
#define MT_FRESH_H
#include "run/heirs.h"
#include "run/trial.h"

/* What is known of a mutant that comes here. */
typedef struct {
    const char *why;
    bool needs_whole_suite;   /* any test may use what it built */
    bool needs_only_heirs;    /* that is for no reason but an initialiser: see heirs.h */
    mt_heirs heirs;           /* if it is in an initialiser or near first-use code */
    uint32_t unit;            /* to try by itself first, or MT_NO_UNIT */
    mt_indexes suspects;      /* then these, which are likely to use what it built */
    mt_ending ending;         /* of that unit in a warm worker */
    const char *reason;       /* of a failure that passed the warm guards, of an exit or of a full heap; or nullptr */
    bool leaves_long_units;   /* to a warm worker, since only a quick one gave cause for doubt */
    bool is_tainted;          /* it led a warm worker into an initialiser or first-use code */
    bool has_left_state;      /* its tests passed, but left a static field changed */
    bool has_spoilt_a_worker; /* its test then failed without it too */
    bool needs_an_heir;       /* no test that reaches it has failed */
    bool has_guessed;         /* `unit` and `suspects` have passed in fresh state */
    bool may_reload;          /* see reload.h */
    bool may_reload_all;      /* though any test may use what it built */

    mt_indexes trace; /* the methods that it led a warm worker into */
} mt_lead;

/* The units that a miss must have passed, if none is shown to be a stranger. */
mt_indexes mt_candidates_of(const mt_session *session, mt_arena *arena, uint32_t mutant, const mt_lead *lead);

/* MT_PENDING if the guesses have passed and the rest takes long. The next call with that lead runs the rest. */
mt_ruling mt_judge_fresh(mt_lane *lane, mt_arena *arena, uint32_t mutant, mt_lead *lead);
#endif
