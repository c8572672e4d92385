#include "config/mutant_list.h"

#include "base/files.h"
#include "base/lock.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_LIST = 64 << 20, ID_DIGITS = 12 };

bool mt_is_mutant_id(const char *text) {
    return text[0] == 'm' && strspn(text + 1, "0123456789abcdef") == ID_DIGITS && !text[ID_DIGITS + 1];
}

static int by_id(const void *a, const void *b) {
    return strcmp(((const mt_listed_mutant *)a)->id, ((const mt_listed_mutant *)b)->id);
}

void mt_listed_sort(mt_listed_mutants entries) {
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, by_id);
}

const mt_listed_mutant *mt_listed_find(mt_listed_mutants sorted, const char *id) {
    return sorted.count
               ? bsearch(&(mt_listed_mutant){.id = id}, sorted.items, sorted.count, sizeof *sorted.items, by_id)
               : nullptr;
}

static bool read_entry(mt_mutant_list *list, mt_arena *arena, const mt_yaml *node, mt_strings keys, mt_error *err) {
    mt_listed_mutant entry = {.id = node->key->text};
    if (!mt_is_mutant_id(entry.id))
        return mt_yaml_fail(node->key, err, "'%.200s' is not a mutant's id. Give m and 12 lower-case hex digits.",
                            entry.id);
    if (!mt_yaml_check_map(node, arena, "an entry", keys, err) || !mt_yaml_get_text(&entry.member, node, "in", err) ||
        !mt_yaml_get_text(&entry.file, node, "file", err) ||
        !mt_yaml_get_text(&entry.operator_name, node, "operator", err) ||
        !mt_yaml_get_text(&entry.description, node, "change", err) ||
        !mt_yaml_get_text(&entry.reason, node, "reason", err))
        return false;
    if (list->kind == MT_IGNORES && !entry.reason)
        return mt_yaml_fail(node->key, err, "this entry has no reason. Add `reason:` and say why.");
    MT_PUSH(arena, list->entries, entry);
    return true;
}

bool mt_list_parse(mt_mutant_list *out, mt_arena *arena, mt_bytes yaml, const char *path, mt_list_kind kind,
                   mt_error *err) {
    *out = (mt_mutant_list){.kind = kind, .path = path, .text = mt_copy(arena, yaml.data, yaml.size)};
    if (strstr(out->text, "\n<<<<<<< "))
        return mt_fail(err, MT_BAD_INPUT,
                       "%s has a merge conflict. Keep the entries of both sides, and remove the markers.", path);
    if (!mt_yaml_parse(&out->root, arena, yaml, path, err) || !mt_yaml_check_version(out->root, "1", err) ||
        !mt_yaml_check_map(out->root, arena, "the file", mt_split(arena, "mutants version", ' '), err))
        return false;
    const mt_yaml *mutants = mt_yaml_get(out->root, "mutants");
    if (!mutants || mutants->type == MT_YAML_NULL)
        return true;
    if (mutants->type != MT_YAML_MAP)
        return mt_yaml_fail(mutants, err,
                            "'mutants' must map ids to entries. Start each entry with its id and a colon.");
    mt_strings keys = mt_split(arena, "reason in file operator change", ' ');
    MT_EACH (node, mutants->of)
        if (!read_entry(out, arena, *node, keys, err))
            return false;
    mt_listed_sort(out->entries);
    return true;
}

bool mt_list_read(mt_mutant_list *out, mt_arena *arena, const char *root, mt_list_kind kind, mt_error *err) {
    const char *path =
        mt_absolute(arena, root, kind == MT_IGNORES ? ".mutastic/ignores.yaml" : ".mutastic/baseline.yaml");
    mt_bytes yaml;
    *out = (mt_mutant_list){.kind = kind, .path = path};
    return !mt_is_file(path) ||
           (mt_read_file(&yaml, arena, path, LARGEST_LIST, err) && mt_list_parse(out, arena, yaml, path, kind, err));
}

bool mt_list_read_to_edit(mt_mutant_list *out, mt_arena *arena, const char *root, mt_list_kind kind, mt_error *err) {
    return (mt_lock_directory(arena, root, true) || mt_fail(err, MT_INTERRUPTED, "Interrupted.")) &&
           mt_list_read(out, arena, root, kind, err);
}
