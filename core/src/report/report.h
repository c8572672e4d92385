/* report.h: the tree of mutation.json (docs/mutation-json.md), with its mutants in one list. A run builds one, merging
 * makes one of several, and the summary and every format are made from it alone. It lives as long as its arena. */
#ifndef MT_REPORT_H
#define MT_REPORT_H
#include "base/json.h"
#include "score/score.h"

enum { MT_REPORT_VERSION = 1 };

typedef struct {
    cJSON *json;
    cJSON *own; /* its "mutastic" object */
    const char *id;
    const char *file; /* its key in "files" */
    size_t line;
    mt_result result;
} mt_row;

typedef struct {
    const char *path; /* where it was read from, or nullptr */
    cJSON *json;
    cJSON *own; /* its "mutastic" object */
    MT_LIST(mt_row) rows;
    mt_tally tally;
} mt_report;

/* With no files, tests or record yet. */
cJSON *mt_report_skeleton(mt_arena *arena, const char *root);
/* Checks the tree's shape and fills the rest. `name` stands for it in messages. */
bool mt_report_index(mt_report *out, mt_arena *arena, cJSON *json, const char *name, mt_error *err);
/* Any JSON object will do: for readers that need only the record. */
bool mt_report_read_tree(cJSON **out, mt_arena *arena, const char *path, mt_error *err);
bool mt_report_check_record(const cJSON *json, const char *path, mt_error *err);
bool mt_report_read(mt_report *out, mt_arena *arena, const char *path, mt_error *err);

/* "shop.Cart#total". A lambda counts as the method that it is written in. */
const char *mt_row_member(mt_arena *arena, const mt_row *row);
/* "Cart.java:12" */
const char *mt_row_place(mt_arena *arena, const mt_row *row);
bool mt_row_is_logic(const mt_row *row);

/* Notes why the report is not of a complete run. */
void mt_report_add_gap(cJSON *own, const char *gap);
/* Writes the run's record at the top level, dated now. */
void mt_report_record(mt_report *report, mt_arena *arena);
#endif
