#include "run/selection.h"

#include "base/glob.h"
#include "run/wire.h"

#include <ctype.h>
#include <string.h>

static bool is_anonymous_or_local(const char *class_name) {
    for (const char *at = class_name; (at = strchr(at, '$')); at++)
        if (isdigit((unsigned char)at[1]))
            return true;
    return false;
}

/* A pattern for a nested class needs the class around it searched; the worker then filters by name. */
static bool is_selected(mt_arena *arena, const mt_options *options, const char *class_name) {
    MT_EACH (glob, options->exclude_tests)
        if (!strchr(*glob, '#') && mt_glob_matches_class(*glob, class_name))
            return false;
    MT_EACH (glob, options->include_tests)
        if (mt_glob_matches_class(mt_copy(arena, *glob, strcspn(*glob, "#$")), class_name))
            return true;
    return !options->include_tests.count;
}

mt_strings mt_select_classes(mt_arena *arena, const mt_launch *launch) {
    const mt_suite *suite = launch->suite;
    mt_strings all = suite->lists_tests ? suite->tests : (mt_strings){0}, selected = {0};
    MT_EACH (entry, launch->project->entries)
        if (!suite->lists_tests && mt_strings_have(suite->test_classes, entry->path))
            MT_EACH (name, entry->class_names)
                if (!is_anonymous_or_local(*name))
                    MT_PUSH(arena, all, *name);
    MT_EACH (name, all)
        if (is_selected(arena, &launch->job->options, *name))
            MT_PUSH(arena, selected, *name);
    return selected;
}

/* The Java regular expression over "Class#method" that means what the glob does. */
static const char *as_expression(mt_arena *arena, const char *glob) {
    mt_strings parts = {0};
    bool is_method = false; /* Spock and Kotest name tests in sentences, dots included */
    for (const char *at = glob; *at; at++) {
        bool crosses_dots = at[0] == '*' && at[1] == '*';
        at += crosses_dots;
        is_method |= *at == '#';
        MT_PUSH(arena, parts,
                is_method && *at == '*'       ? ".*"
                : crosses_dots                ? "[^#]*"
                : *at == '*'                  ? "[^.#]*"
                : *at == '?'                  ? "[^.#]"
                : ispunct((unsigned char)*at) ? mt_format(arena, "\\%c", *at)
                                              : mt_copy(arena, at, 1));
    }
    MT_PUSH(arena, parts, is_method ? "" : "(\\$[^#]*)?#.*");
    return mt_join(arena, parts, "");
}

/* Globs of whole top-level classes have done their work before the worker is asked. */
static mt_strings as_expressions(mt_arena *arena, mt_strings globs) {
    mt_strings expressions = {0};
    bool looks_inside = false;
    MT_EACH (glob, globs) {
        MT_PUSH(arena, expressions, as_expression(arena, *glob));
        looks_inside |= strpbrk(*glob, "#$") != nullptr;
    }
    return looks_inside ? expressions : (mt_strings){0};
}

static void add_any_of(mt_strings *list, mt_arena *arena, mt_strings expressions) {
    if (expressions.count)
        MT_PUSH(arena, *list, mt_format(arena, "(?:%s)", mt_join(arena, expressions, ")|(?:")));
}

uint8_t *mt_worker_settings(const mt_launch *launch) {
    const mt_suite *suite = launch->suite;
    mt_arena *arena = mt_arena_new();
    mt_strings must_match = {0}, must_not_match = {0};
    add_any_of(&must_match, arena, suite->include_methods);
    add_any_of(&must_match, arena, as_expressions(arena, launch->job->options.include_tests));
    add_any_of(&must_not_match, arena, suite->exclude_methods);
    add_any_of(&must_not_match, arena, as_expressions(arena, launch->job->options.exclude_tests));

    uint8_t *message = nullptr;
    const mt_strings lists[] = {suite->frameworks,      must_match,          must_not_match,
                                suite->include_tags,    suite->exclude_tags, suite->include_engines,
                                suite->exclude_engines, suite->testng_suites};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        mt_wire_texts(&message, lists[i]);
    mt_wire_int(&message, suite->configuration.count);
    MT_EACH (setting, suite->configuration) {
        mt_wire_text(&message, setting->name);
        mt_wire_text(&message, setting->value ? setting->value : "");
    }
    mt_arena_free(arena);
    return message;
}
