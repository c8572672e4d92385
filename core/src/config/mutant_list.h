/* mutant_list.h: .mutastic/ignores.yaml and .mutastic/baseline.yaml (docs/configuration.md). People review, merge and
 * comment these files, so an edit changes only the lines of the entries that it adds or removes. */
#ifndef MT_MUTANT_LIST_H
#define MT_MUTANT_LIST_H
#include "config/job.h"
#include "config/yaml_tree.h"

typedef enum { MT_IGNORES, MT_BASELINE } mt_list_kind;

typedef struct {
    mt_list_kind kind;
    const char *path;
    const char *text;          /* nullptr if there is no such file */
    const mt_yaml *root;       /* likewise */
    mt_listed_mutants entries; /* sorted by id */
} mt_mutant_list;

/* A missing file is an empty list. */
bool mt_list_read(mt_mutant_list *out, mt_arena *arena, const char *root, mt_list_kind kind, mt_error *err);
/* As mt_list_read, but holds off other editors until the arena is freed. */
bool mt_list_read_to_edit(mt_mutant_list *out, mt_arena *arena, const char *root, mt_list_kind kind, mt_error *err);
bool mt_list_parse(mt_mutant_list *out, mt_arena *arena, mt_bytes yaml, const char *path, mt_list_kind kind,
                   mt_error *err);

/* Makes the file hold `wanted`, whole or not at all. An entry whose id and reason are the same stays as it is. */
bool mt_list_write(const mt_mutant_list *list, mt_arena *arena, mt_listed_mutants wanted, mt_error *err);

void mt_listed_sort(mt_listed_mutants entries);
const mt_listed_mutant *mt_listed_find(mt_listed_mutants sorted, const char *id);
bool mt_is_mutant_id(const char *text);
#endif
