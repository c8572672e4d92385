#include "report/card.h"

#include "report/diff.h"
#include "report/gate.h"

#include <string.h>

enum {
    CARD_DIFF_LINES = 2,
    CARD_TESTS = 2,
    EXPLAINED_LINES = 30,
    EXPLAINED_TESTS = 20,
    LONGEST_REASON = 200,
    LONGEST_NAMES = 64
};

mt_view mt_view_of(mt_arena *arena, const mt_report *report, mt_vocabulary vocabulary) {
    mt_view view = {
        .arena = arena, .report = report, .vocabulary = vocabulary, .options = "", .test_names = mt_index_new(arena)};
    const cJSON *files = mt_get(report->json, "testFiles");
    MT_EACH_JSON (file, files) {
        const cJSON *tests = mt_get(file, "tests");
        MT_EACH_JSON (test, tests)
            mt_index_put(view.test_names, mt_get_text(test, "id", ""), mt_get_text(test, "name", ""));
    }
    return view;
}

mt_strings mt_tests_of(const mt_view *view, const mt_row *row, const char *key, size_t most) {
    mt_strings names = {0};
    const cJSON *ids = mt_get(row->json, key);
    MT_EACH_JSON (id, ids) {
        if (names.count == most)
            break;
        const char *name = cJSON_IsString(id) ? mt_index_get(view->test_names, id->valuestring) : nullptr;
        if (name)
            MT_PUSH(view->arena, names, name);
    }
    return names;
}

const char *mt_command_line(const mt_view *view, const char *command, const char *id) {
    if (view->bazel_test && view->is_merged && id) /* --test_arg does not reach the shards */
        return mt_format(view->arena, "bazel test %s", view->bazel_test);
    if (view->bazel_test) /* its sandbox has no last run */
        return mt_format(view->arena, "bazel test %s --test_arg=%s%s", view->bazel_test,
                         id ? "--only=" : "--format=concise", id ? id : "");
    if (!view->bridge)
        return mt_format(view->arena, "mutastic %s%s%s%s", command, view->options, id ? " " : "", id ? id : "");
    return mt_format(view->arena, "%smutastic.%s%s%s",
                     strcmp(view->bridge, "maven") == 0 ? "mvn mutastic:check -D" : "gradle mutastic -P", command,
                     id ? "=" : "", id ? id : "");
}

static const char *word_of(const mt_view *view, const mt_row *row) {
    return mt_result_names[row->result].word[view->vocabulary];
}

const char *mt_row_in_words(const mt_view *view, const mt_row *row) {
    const char *change = mt_get_text(row->own, "change", mt_get_text(row->own, "doubt", nullptr));
    return mt_format(view->arena, "%s: %s%s%s%s. %s", word_of(view, row), mt_get_text(row->json, "description", ""),
                     change ? " (" : "", change ? change : "", change ? ")" : "", mt_get_text(row->own, "why", ""));
}

static const char *without_package(const char *test) {
    const char *start = test;
    for (const char *at = test; *at && *at != '#'; at++)
        start = *at == '.' ? at + 1 : start;
    return start;
}

static void say_change(mt_text *text, const mt_row *row) {
    mt_say(text, MT_PLAIN, "%s%s ", mt_row_is_new(row) ? "new: " : "", mt_get_text(row->json, "description", ""));
}

void mt_say_row(mt_text *text, const mt_view *view, const mt_row *row) {
    const mt_result_name *name = &mt_result_names[row->result];
    mt_say(text, MT_PLAIN, "%s:%zu: ", row->file, row->line);
    mt_say(text, name->style, "%s %s: ", name->symbol, word_of(view, row));
    say_change(text, row);
    mt_say(text, MT_DIM, "(%s, %s)\n", mt_get_text(row->json, "mutatorName", ""), row->id);
}

static void say_top(mt_text *text, const mt_view *view, const mt_row *row, size_t diff_lines) {
    const mt_result_name *name = &mt_result_names[row->result];
    const char *doubt = mt_get_text(row->own, "doubt", nullptr);
    mt_say(text, name->style, "%s%s%s  ", name->symbol, *name->symbol ? " " : "", word_of(view, row));
    mt_say(text, MT_BOLD, "%s:%zu", row->file, row->line);
    mt_say(text, MT_PLAIN, "  ");
    say_change(text, row);
    mt_say(text, MT_DIM, "(%s)\n", mt_get_text(row->json, "mutatorName", ""));
    mt_say_diff(text, view->report, row, diff_lines);
    if (doubt)
        mt_say(text, MT_DIM, "  No diff: %s.\n", doubt);
}

static size_t reach_of(const mt_row *row) {
    return (size_t)cJSON_GetArraySize(mt_get(row->json, "coveredBy"));
}

static void say_proof(mt_text *text, const mt_view *view, const mt_row *row) {
    if (mt_is_miss(row->result) || row->result == MT_NO_VERDICT)
        mt_say(text, MT_DIM, "  Prove the fix: %s\n", mt_command_line(view, "verify", row->id));
}

void mt_say_card(mt_text *text, const mt_view *view, const mt_row *row) {
    const char *reason = mt_get_text(row->own, "why", mt_get_text(row->json, "statusReason", ""));
    size_t length = strcspn(reason, "\r\n");
    bool is_detected = mt_is_detected(row->result);
    mt_strings tests = mt_tests_of(view, row, is_detected ? "killedBy" : "coveredBy", CARD_TESTS);
    say_top(text, view, row, CARD_DIFF_LINES);
    if (length)
        mt_say(text, mt_is_miss(row->result) ? MT_YELLOW : MT_PLAIN, "  %s%s\n",
               mt_is_miss(row->result) ? "" : "Reason: ",
               mt_valid_utf8(text->arena,
                             mt_copy(text->arena, reason, length < LONGEST_REASON ? length : LONGEST_REASON)));
    MT_EACH (test, tests)
        *test = without_package(*test);
    if (strlen(mt_join(text->arena, tests, ", ")) > LONGEST_NAMES)
        tests.count = 1;
    if (tests.count) {
        mt_say(text, MT_PLAIN, "  %s by %s", is_detected ? word_of(view, row) : "Reached",
               mt_join(text->arena, tests, ", "));
        if (!is_detected && reach_of(row) > tests.count)
            mt_say(text, MT_PLAIN, " and %zu more", reach_of(row) - tests.count);
        mt_say(text, MT_PLAIN, "\n");
    }
    say_proof(text, view, row);
}

/* Each line has a mark before it, so that none reads as a command to a CI server. */
static void say_quoted(mt_text *text, const char *quoted) {
    mt_strings lines = mt_split(text->arena, quoted, '\n');
    for (size_t i = 0; i < lines.count && i < EXPLAINED_LINES; i++)
        mt_say(text, MT_PLAIN, "  > %.*s\n", (int)strcspn(lines.items[i], "\r"), lines.items[i]);
}

void mt_say_explanation(mt_text *text, const mt_view *view, const mt_row *row) {
    const char *why = mt_get_text(row->own, "why", nullptr), *fresh = mt_get_text(row->own, "freshJvm", nullptr);
    mt_strings catchers = mt_tests_of(view, row, "killedBy", 1);
    mt_strings tests = mt_tests_of(view, row, "coveredBy", EXPLAINED_TESTS);
    say_top(text, view, row, EXPLAINED_LINES);
    mt_say(text, MT_PLAIN, "  Mutant %s, in %s\n", row->id, mt_row_member(text->arena, row));
    if (why)
        mt_say(text, MT_YELLOW, "  %s\n", why);
    if (catchers.count)
        mt_say(text, MT_PLAIN, "  %s by %s\n", word_of(view, row), catchers.items[0]);
    say_quoted(text, mt_get_text(row->json, "statusReason", ""));
    if (fresh)
        mt_say(text, MT_PLAIN, "  It had a JVM of its own: %s.\n", fresh);
    if (tests.count)
        mt_say(text, MT_PLAIN, "  Reached by %s:\n", mt_count_of(text->arena, reach_of(row), "test"));
    MT_EACH (test, tests)
        mt_say(text, MT_PLAIN, "    · %s\n", *test);
    if (reach_of(row) > tests.count)
        mt_say(text, MT_PLAIN, "    … and %zu more, which --format jsonl lists\n", reach_of(row) - tests.count);
    say_proof(text, view, row);
    if (mt_is_miss(row->result))
        mt_say(text, MT_DIM, "  If no test should notice: mutastic ignore%s %s --reason TEXT\n", view->options,
               row->id);
}
