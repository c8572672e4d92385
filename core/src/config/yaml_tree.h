/* yaml_tree.h: a YAML document as a tree whose nodes know where they stand. Size and nesting are bounded. */
#ifndef MT_YAML_TREE_H
#define MT_YAML_TREE_H
#include "base/arena.h"
#include "base/error.h"

typedef enum { MT_YAML_NULL, MT_YAML_SCALAR, MT_YAML_LIST, MT_YAML_MAP } mt_yaml_type;

typedef struct mt_yaml {
    mt_yaml_type type;
    const char *text;                   /* of a scalar; else "" */
    MT_LIST(const struct mt_yaml *) of; /* a list's items, or a map's values */
    const struct mt_yaml *key;          /* of a value in a map: a scalar, unlike its siblings' */
    const char *path;
    size_t line, column, last_line; /* from 1 */
    size_t end_column;              /* of a scalar: how much of its last line it reaches over */
    size_t weight;                  /* nodes in it, with aliases spelt out */
} mt_yaml;

/* An empty document is a null. */
bool mt_yaml_parse(const mt_yaml **out, mt_arena *arena, mt_bytes bytes, const char *path, mt_error *err);

const mt_yaml *mt_yaml_get(const mt_yaml *map, const char *key); /* nullptr if absent */
const char *mt_yaml_place(mt_arena *arena, const mt_yaml *node); /* "path:line:column" */
[[gnu::format(printf, 3, 4)]] bool mt_yaml_fail(const mt_yaml *node, mt_error *err, const char *format, ...);

/* Fails unless `node` is a map or a null whose keys are among `valid`. `what` names it in the message. */
bool mt_yaml_check_map(const mt_yaml *node, mt_arena *arena, const char *what, mt_strings valid, mt_error *err);
/* *out is nullptr if the key is absent or has no value. */
bool mt_yaml_get_text(const char **out, const mt_yaml *map, const char *key, mt_error *err);
/* Fails if the map's `version` is given and is not `known`. */
bool mt_yaml_check_version(const mt_yaml *map, const char *known, mt_error *err);
#endif
