#include "config/config_file.h"

#include "base/files.h"
#include "config/yaml_tree.h"

#include <string.h>

enum { LARGEST_CONFIG = 1 << 20 };

static const char *const rule_keys[] = {
    [MT_RULE_SKIP] = "skip", [MT_RULE_MUTATE] = "mutate", [MT_RULE_OUTPUT] = "output"};

static bool read_reason(const char **out, const mt_yaml *entry, mt_error *err) {
    return mt_yaml_get_text(out, entry, "reason", err) &&
           (*out || mt_yaml_fail(entry, err, "this entry has no reason. Add `reason:` and say why."));
}

static bool read_rule(mt_config *config, mt_arena *arena, const mt_yaml *entry, mt_error *err) {
    mt_rule rule = {.place = mt_yaml_place(arena, entry)};
    size_t kinds = 0;
    if (!mt_yaml_check_map(entry, arena, "a rule", mt_split(arena, "skip mutate output reason", ' '), err))
        return false;
    for (mt_rule_kind kind = MT_RULE_SKIP; kind <= MT_RULE_OUTPUT; kind++) {
        const char *glob;
        if (!mt_yaml_get_text(&glob, entry, rule_keys[kind], err))
            return false;
        if (glob) {
            rule.kind = kind;
            rule.glob = glob;
            kinds++;
        }
    }
    if (kinds != 1)
        return mt_yaml_fail(entry, err,
                            "a rule needs exactly one of skip, mutate and output, with a class glob. "
                            "Start each rule with its own `- `.");
    if (!read_reason(&rule.reason, entry, err))
        return false;
    MT_PUSH(arena, config->rules, rule);
    return true;
}

static bool read_rules(mt_config *config, mt_arena *arena, const mt_yaml *rules, mt_error *err) {
    if (rules->type != MT_YAML_LIST && rules->type != MT_YAML_NULL)
        return mt_yaml_fail(rules, err, "'rules' must be a list. Start each rule with `- `.");
    MT_EACH (entry, rules->of)
        if (!read_rule(config, arena, *entry, err))
            return false;
    return true;
}

static bool choose(mt_config *config, mt_arena *arena, const mt_option *option, const mt_yaml *value, mt_error *err) {
    if (value->type > MT_YAML_SCALAR)
        return mt_yaml_fail(value, err, "'%s' cannot hold a %s here. Give a plain value (%s).", option->shown.name,
                            value->type == MT_YAML_LIST ? "list" : "mapping",
                            option->shown.value_name ? option->shown.value_name : "true|false");
    const char *place = mt_format(arena, "%s: %s", mt_yaml_place(arena, value), option->shown.name);
    return mt_choose(&config->choices, arena, (mt_choice){option, MT_FROM_FILE, place, value->text},
                     mt_absolute(arena, config->path, ".."), err);
}

static bool exclude_test(mt_config *config, mt_arena *arena, const mt_option *option, const mt_yaml *entry,
                         mt_error *err) {
    const char *reason;
    if (!mt_yaml_check_map(entry, arena, "an excluded test, which needs a reason,", mt_split(arena, "test reason", ' '),
                           err))
        return false;
    const mt_yaml *test = mt_yaml_get(entry, "test");
    if (!test)
        return mt_yaml_fail(entry, err, "this entry names no test. Add `test:` and a glob.");
    return read_reason(&reason, entry, err) && choose(config, arena, option, test, err);
}

static bool read_option(mt_config *config, mt_arena *arena, const mt_option *option, const mt_yaml *value,
                        mt_error *err) {
    bool (*read)(mt_config *, mt_arena *, const mt_option *, const mt_yaml *, mt_error *) =
        strcmp(option->shown.name, "exclude-tests") == 0 ? exclude_test : choose;
    if (option->type < MT_WORDS || value->type == MT_YAML_SCALAR || value->type == MT_YAML_MAP)
        return read(config, arena, option, value, err);
    MT_EACH (item, value->of)
        if (!read(config, arena, option, *item, err))
            return false;
    return true;
}

static bool check_keys(const mt_yaml *root, mt_arena *arena, mt_error *err) {
    mt_strings valid = mt_split(arena, "threshold rules version", ' ');
    const mt_option *option;
    for (size_t i = 0; (option = mt_option_at(i)); i++) {
        const mt_yaml *value = mt_yaml_get(root, option->shown.name);
        if (option->weakest == MT_FROM_FILE)
            MT_PUSH(arena, valid, option->shown.name);
        else if (value)
            return mt_yaml_fail(value->key, err, "'%s' cannot be set in this file. Pass it as --%s.",
                                option->shown.name, option->shown.name);
    }
    return mt_yaml_check_map(root, arena, "the file", valid, err);
}

bool mt_config_parse(mt_config *out, mt_arena *arena, mt_bytes yaml, const char *path, mt_error *err) {
    const mt_yaml *root;
    *out = (mt_config){.path = path};
    if (!mt_yaml_parse(&root, arena, yaml, path, err) || !mt_yaml_check_version(root, "1", err) ||
        !check_keys(root, arena, err))
        return false;
    MT_EACH (value, root->of) {
        const mt_option *option = mt_option_named((*value)->key->text);
        if (option && !read_option(out, arena, option, *value, err))
            return false;
    }
    const mt_yaml *rules = mt_yaml_get(root, "rules");
    return !rules || read_rules(out, arena, rules, err);
}

bool mt_config_read(mt_config *out, mt_arena *arena, const char *path, mt_error *err) {
    mt_bytes yaml;
    *out = (mt_config){0};
    return !path ||
           (mt_read_file(&yaml, arena, path, LARGEST_CONFIG, err) && mt_config_parse(out, arena, yaml, path, err));
}

bool mt_config_find(const char **path, mt_arena *arena, mt_choices choices, const char *current, const char *directory,
                    mt_error *err) {
    const char *named = mt_chosen(choices, "config");
    if (named) {
        *path = strcmp(named, "none") == 0 ? nullptr : mt_absolute(arena, current, named);
        return true;
    }
    for (;; directory = mt_absolute(arena, directory, "..")) {
        const char *misnamed = mt_absolute(arena, directory, "mutastic.yml");
        *path = mt_absolute(arena, directory, "mutastic.yaml");
        if (mt_is_file(*path))
            return true;
        *path = nullptr;
        if (mt_is_file(misnamed))
            return mt_fail(err, MT_BAD_INPUT, "%s is not read under that name. Rename it to mutastic.yaml.", misnamed);
        if (strcmp(directory, "/") == 0)
            return true;
    }
}
