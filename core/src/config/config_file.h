/* config_file.h: mutastic.yaml (docs/configuration.md). */
#ifndef MT_CONFIG_FILE_H
#define MT_CONFIG_FILE_H
#include "config/choices.h"
#include "config/job.h"

typedef struct {
    const char *path;
    mt_choices choices;
    mt_rules rules;
} mt_config;

/* Touches no file: the absolute `path` names it in messages and anchors its relative paths. */
bool mt_config_parse(mt_config *out, mt_arena *arena, mt_bytes yaml, const char *path, mt_error *err);
/* A nullptr path gives an empty configuration. */
bool mt_config_read(mt_config *out, mt_arena *arena, const char *path, mt_error *err);
/* The file that --config names (from `current`), else the nearest at or above `directory`; nullptr if there is none. */
bool mt_config_find(const char **path, mt_arena *arena, mt_choices choices, const char *current, const char *directory,
                    mt_error *err);
#endif
