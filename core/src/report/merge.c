#include "report/merge.h"

#include "base/index.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHARDS_NAMED = 20 };

/* The parts of one run: its shards, or its only report. */
typedef struct {
    mt_report *first;
    size_t shard_count; /* 0 if it was not split */
    mt_index *shards;   /* from a shard's number to its part */
} whole;

typedef struct {
    const mt_row *row;
    cJSON *file;
    size_t whole, order;
} placed_row;

typedef struct {
    cJSON *json;
    const mt_report *part;
    size_t whole;
} file_entry;

typedef struct {
    mt_arena *arena;
    cJSON *json, *own;
    MT_LIST(whole) wholes;
    MT_LIST(placed_row) rows;
    mt_index *files, *mutants, *test_classes, *tests;
    size_t test_count;
    mt_error *err;
} merger;

static const cJSON *shard_of(const mt_report *part) {
    return mt_get(part->own, "shard");
}

static bool do_not_fit(merger *merge, const mt_report *a, const mt_report *b, const char *why) {
    return mt_fail(merge->err, MT_BAD_INPUT, "%s and %s %s. Run every shard on the same commit with the same options.",
                   a->path, b->path, why);
}

static bool share_a_module(mt_arena *arena, const mt_report *a, const mt_report *b) {
    mt_strings of_a = mt_get_texts(arena, a->own, "modules"), of_b = mt_get_texts(arena, b->own, "modules");
    MT_EACH (module, of_a)
        if (mt_strings_have(of_b, *module))
            return true;
    return false;
}

static bool find_whole(size_t *out, merger *merge, mt_report *part) {
    const cJSON *shard = shard_of(part);
    for (*out = 0; shard && *out < merge->wholes.count; ++*out) {
        const whole *known = &merge->wholes.items[*out];
        const cJSON *other = shard_of(known->first);
        bool same_code = strcmp(mt_get_text(shard, "code", ""), mt_get_text(other, "code", "")) == 0;
        if (!other || (!same_code && !share_a_module(merge->arena, part, known->first)))
            continue;
        if (strcmp(mt_get_text(shard, "settings", ""), mt_get_text(other, "settings", "")) != 0)
            return do_not_fit(merge, known->first, part, "are shards of runs with different settings");
        if (!same_code)
            return do_not_fit(merge, known->first, part, "are shards of different code");
        return known->shard_count == mt_get_count(shard, "count") ||
               do_not_fit(merge, known->first, part, "split the run into different numbers of shards");
    }
    *out = merge->wholes.count;
    MT_PUSH(merge->arena, merge->wholes, (whole){part, mt_get_count(shard, "count"), mt_index_new(merge->arena)});
    return true;
}

static bool note_shard(merger *merge, const whole *of, const mt_report *part) {
    const char *number = mt_format(merge->arena, "%zu", mt_get_count(shard_of(part), "index"));
    const mt_report *twin = mt_index_get(of->shards, number);
    mt_index_put(of->shards, number, part);
    return !twin || mt_fail(merge->err, MT_BAD_INPUT, "%s and %s are both shard %s/%zu. Give each shard once.",
                            twin->path, part->path, number, of->shard_count);
}

static void note_missing_shards(merger *merge, const whole *of) {
    size_t named = 0;
    for (size_t number = 1; number <= of->shard_count && named < MOST_SHARDS_NAMED; number++)
        if (!mt_index_get(of->shards, mt_format(merge->arena, "%zu", number))) {
            const char *modules = mt_join(merge->arena, mt_get_texts(merge->arena, of->first->own, "modules"), ", ");
            mt_report_add_gap(merge->own,
                              mt_format(merge->arena, "shard %zu/%zu%s%s is missing", number, of->shard_count,
                                        merge->wholes.count > 1 ? " of " : "", merge->wholes.count > 1 ? modules : ""));
            named++;
        }
}

static const char *merged_test_id(merger *merge, const cJSON *file, const cJSON *test, size_t whole) {
    mt_arena *arena = merge->arena;
    const cJSON *own = mt_get(test, "mutastic");
    const char *key = mt_format(arena, "%zu\n%s\n%s\n%s\n%s", whole, mt_get_text(own, "module", ""),
                                mt_get_text(own, "suite", ""), file->string, mt_get_text(test, "name", ""));
    cJSON *merged = mt_index_get(merge->tests, key);
    if (!merged) {
        cJSON *tests = mt_index_get(merge->test_classes, file->string);
        if (!tests) {
            cJSON *merged_file = cJSON_AddObjectToObject(mt_get(merge->json, "testFiles"), file->string);
            mt_put_copy(merged_file, "source", mt_get(file, "source"));
            mt_index_put(merge->test_classes, file->string, tests = cJSON_AddArrayToObject(merged_file, "tests"));
        }
        cJSON_AddItemToArray(tests, merged = cJSON_Duplicate(test, true));
        mt_put_text(merged, "id", mt_format(arena, "%zu", merge->test_count++));
        mt_index_put(merge->tests, key, merged);
    } else if (mt_get_flag(own, "flaky", false)) {
        mt_put_copy(merged, "mutastic", own);
    }
    return mt_get_text(merged, "id", "");
}

/* Returns the map from the part's test ids to the merged ones. */
static mt_index *add_tests(merger *merge, const mt_report *part, size_t whole) {
    mt_index *ids = mt_index_new(merge->arena);
    const cJSON *files = mt_get(part->json, "testFiles");
    MT_EACH_JSON (file, files) {
        const cJSON *tests = file->string ? mt_get(file, "tests") : nullptr;
        MT_EACH_JSON (test, tests)
            if (mt_get_text(test, "id", nullptr))
                mt_index_put(ids, mt_get_text(test, "id", ""), merged_test_id(merge, file, test, whole));
    }
    return ids;
}

static void renumber_tests(cJSON *mutant, const char *key, mt_index *ids) {
    cJSON *old = mt_get(mutant, key), *renumbered = old ? cJSON_CreateArray() : nullptr;
    MT_EACH_JSON (id, old) {
        const char *merged = cJSON_IsString(id) ? mt_index_get(ids, id->valuestring) : nullptr;
        if (merged)
            cJSON_AddItemToArray(renumbered, cJSON_CreateStringReference(merged));
    }
    mt_put(mutant, key, renumbered);
}

static bool add_files(merger *merge, const mt_report *part, size_t whole) {
    const cJSON *files = mt_get(part->json, "files");
    MT_EACH_JSON (file, files) {
        file_entry *entry = mt_index_get(merge->files, file->string);
        if (!entry) {
            entry = MT_NEW(merge->arena, file_entry, 1);
            *entry = (file_entry){file, part, whole};
            mt_index_put(merge->files, file->string, entry);
        } else if (entry->whole != whole && shard_of(part) && shard_of(entry->part)) {
            return do_not_fit(merge, entry->part, part, "are shards of different code or settings");
        } else if (entry->whole != whole &&
                   strcmp(mt_get_text(file, "source", ""), mt_get_text(entry->json, "source", "")) != 0) {
            return mt_fail(merge->err, MT_BAD_INPUT,
                           "%s and %s hold different texts of %s. Give reports of one commit, with one project root.",
                           entry->part->path, part->path, file->string);
        }
    }
    return true;
}

static bool add_rows(merger *merge, const mt_report *part, size_t whole) {
    mt_index *test_ids = add_tests(merge, part, whole);
    const cJSON *files = mt_get(part->json, "files");
    const mt_row *row = part->rows.items;
    MT_EACH_JSON (file, files)
        for (cJSON *mutants = mt_get(file, "mutants"); row && mutants->child; row++) {
            const mt_report *twin = mt_index_get(merge->mutants, row->id);
            if (twin && twin != part)
                return mt_fail(merge->err, MT_BAD_INPUT, "%s and %s both hold the mutant %s. Give each part once.",
                               twin->path, part->path, row->id);
            mt_index_put(merge->mutants, row->id, part);
            renumber_tests(row->json, "coveredBy", test_ids);
            renumber_tests(row->json, "killedBy", test_ids);
            size_t order = shard_of(part) ? mt_get_count(row->own, "order") : merge->rows.count;
            mt_put(row->own, "order", nullptr);
            MT_PUSH(merge->arena, merge->rows, (placed_row){row, file, whole, order});
            /* Held by the merged tree from here on, so that a failure frees it. */
            cJSON_AddItemToArray(mt_get(merge->json, "unplaced"), cJSON_DetachItemViaPointer(mutants, row->json));
        }
    return true;
}

static int in_run_order(const void *left, const void *right) {
    const placed_row *a = left, *b = right;
    if (a->whole != b->whole)
        return a->whole < b->whole ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void place_rows(merger *merge) {
    mt_index *placed = mt_index_new(merge->arena);
    cJSON *unplaced = mt_get(merge->json, "unplaced");
    if (merge->rows.count)
        qsort(merge->rows.items, merge->rows.count, sizeof *merge->rows.items, in_run_order);
    MT_EACH (each, merge->rows) {
        cJSON *mutants = mt_index_get(placed, each->row->file);
        if (!mutants) {
            cJSON *file = cJSON_Duplicate(each->file, true);
            cJSON_AddItemToObject(mt_get(merge->json, "files"), each->row->file, file);
            mt_index_put(placed, each->row->file, mutants = mt_get(file, "mutants"));
        }
        cJSON_AddItemToArray(mutants, cJSON_DetachItemViaPointer(unplaced, each->row->json));
    }
    mt_put(merge->json, "unplaced", nullptr);
}

static void add_distinct(merger *merge, const char *key, const mt_report *parts, size_t count) {
    mt_index *seen = mt_index_new(merge->arena);
    mt_strings all = {0};
    for (size_t i = 0; i < count; i++) {
        mt_strings texts = mt_get_texts(merge->arena, parts[i].own, key);
        MT_EACH (text, texts)
            if (!mt_index_get(seen, *text)) {
                mt_index_put(seen, *text, *text);
                MT_PUSH(merge->arena, all, *text);
            }
    }
    if (all.count)
        mt_put_texts(merge->own, key, all);
}

/* Of what the parts asked for, the strictest holds. */
static void add_facts(merger *merge, const mt_report *parts, size_t count) {
    cJSON *own = merge->own;
    add_distinct(merge, "modules", parts, count);
    add_distinct(merge, "stale", parts, count);
    add_distinct(merge, "gaps", parts, count);
    for (const mt_report *part = parts; part < parts + count; part++) {
        if (mt_get_number(part->own, "chosenThreshold", -1) > mt_get_number(own, "chosenThreshold", -1))
            mt_put_copy(own, "chosenThreshold", mt_get(part->own, "chosenThreshold"));
        if (mt_get_flag(part->own, "failOnNew", false))
            mt_put_flag(own, "failOnNew", true);
        if (!mt_get_flag(part->json, "complete", true) && mt_scored(&part->tally) && !shard_of(part) &&
            !mt_get(part->own, "gaps"))
            mt_report_add_gap(own, "one part is of an incomplete run");
    }
    MT_EACH (each, merge->wholes) {
        note_missing_shards(merge, each);
        double cases = mt_get_number(each->first->own, "testCases", -1);
        if (cases >= 0)
            mt_put_number(own, "testCases", mt_get_number(own, "testCases", 0) + cases);
    }
}

bool mt_report_merge(mt_report *out, mt_arena *arena, mt_report *parts, size_t count, mt_error *err) {
    merger merge = {.arena = arena,
                    .json = mt_report_skeleton(arena, mt_get_text(parts->json, "projectRoot", nullptr)),
                    .files = mt_index_new(arena),
                    .mutants = mt_index_new(arena),
                    .test_classes = mt_index_new(arena),
                    .tests = mt_index_new(arena),
                    .err = err};
    merge.own = mt_get(merge.json, "mutastic");
    mt_put(merge.json, "unplaced", cJSON_CreateArray());
    for (mt_report *part = parts; part < parts + count; part++) {
        size_t whole;
        if (!find_whole(&whole, &merge, part) || !note_shard(&merge, &merge.wholes.items[whole], part) ||
            !add_files(&merge, part, whole) || !add_rows(&merge, part, whole))
            return false;
    }
    place_rows(&merge);
    add_facts(&merge, parts, count);
    return mt_report_index(out, arena, merge.json, "The merged report", err);
}
