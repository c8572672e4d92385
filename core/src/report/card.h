/* card.h: one mutant, for people: its diff, the tests that reach it, why it got its result, and what to run next. */
#ifndef MT_CARD_H
#define MT_CARD_H
#include "base/index.h"
#include "report/report.h"

/* What showing a report's mutants takes. */
typedef struct {
    mt_arena *arena;
    const mt_report *report;
    mt_vocabulary vocabulary;
    const char *bridge;     /* "maven" or "gradle" if the user started one of them; else nullptr */
    const char *bazel_test; /* the label of the test that we run as, or nullptr */
    bool is_merged;         /* by `mutastic report`, from shards or modules */
    const char *options;    /* that a command needs to find this report: "", or " --out DIR" */
    mt_index *test_names;   /* by id */
} mt_view;

mt_view mt_view_of(mt_arena *arena, const mt_report *report, mt_vocabulary vocabulary);
/* The names behind a row's "coveredBy" or "killedBy", up to `most`. */
mt_strings mt_tests_of(const mt_view *view, const mt_row *row, const char *key, size_t most);
/* How the user types `mutastic COMMAND ID`. The id may be nullptr. */
const char *mt_command_line(const mt_view *view, const char *command, const char *id);
/* The result, the change and why, as plain sentences. */
const char *mt_row_in_words(const mt_view *view, const mt_row *row);

/* About five lines. */
void mt_say_card(mt_text *text, const mt_view *view, const mt_row *row);
/* All that is known. */
void mt_say_explanation(mt_text *text, const mt_view *view, const mt_row *row);
/* One line that starts "path:line:", as editors read it. */
void mt_say_row(mt_text *text, const mt_view *view, const mt_row *row);
#endif
