/* recall.h: keeps a suite's ledger while it judges. It says which test classes a session needs and which mutants that
 * session must try, and takes in what comes of it. With no cache that is all of them, in one session. Otherwise the
 * first session is *narrow*. It is held once more if it shows that it lacks classes, and the whole suite runs only if
 * that leaves a question open. */
#ifndef MT_RECALL_H
#define MT_RECALL_H
#include "reuse/ledger.h"
#include "run/session.h"

typedef struct {
    mt_ledger_entry *entry;
    mt_indexes methods;    /* that hold it */
    mt_ledger_entry prior; /* as it was before this session */
    mt_ledger_entry draft; /* as it will be, but for the finding, if this session settles it */
    bool may_be_missed;    /* this session has all the tests that a miss must have passed */
    bool is_settled;       /* by this run */
    bool was_known;        /* to an earlier run */
    bool was_tried;
} mt_question;

typedef struct {
    mt_ledger *ledger;
    const char *path; /* of its file, or nullptr */
    mt_strings class_names;
    mt_indexes mutants;
    mt_question *questions; /* per mutant of the project */
    bool *is_in_session;    /* per group */
    uint32_t *tests;        /* per unit of the session: its place in the ledger */
    uint32_t sessions;
    bool is_narrow, may_narrow;
    double next_save;
} mt_recall;

/* The classes that the next session searches for tests: none once every mutant is settled. */
mt_strings mt_recall_plan(mt_recall *recall, mt_arena *arena);
/* After the recording. Returns the mutants to try, and tells the session which tests caught them last. */
mt_indexes mt_recall_recording(mt_recall *recall, mt_session *session);
/* Returns whether that settles the mutant. */
bool mt_recall_ruling(mt_recall *recall, mt_session *session, uint32_t mutant, const mt_ruling *ruling,
                      mt_indexes trace);
/* After the judging, or when it was cut short. */
void mt_recall_close(mt_recall *recall, mt_session *session, bool is_finished);
#endif
