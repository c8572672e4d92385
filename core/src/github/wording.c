#include "github/wording.h"

#include "base/index.h"
#include "github/marker.h"
#include "score/record.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_BODY = 60000, BYTES_PER_LIST = 25000, MOST_METHODS_SHOWN = 30 };

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

static const char *percent(mt_arena *arena, const cJSON *record, mt_measure measure) {
    int tenths = mt_record_tenths(record, measure);
    return mt_format(arena, "%d.%d%%", tenths / 10, tenths % 10);
}

/* A record may come from an issue that anyone could edit, so only a plain date and a plain address are shown. */
static const char *run_link(mt_arena *arena, const cJSON *record) {
    const char *date = mt_get_text(record, "date", ""), *url = mt_get_text(record, "run", "");
    const char *name = *date && strlen(date) < 40 && !date[strspn(date, "0123456789-:+.TZ")] ? date : "an unknown date";
    bool is_plain = (strncmp(url, "https://", 8) == 0 || strncmp(url, "http://", 7) == 0) &&
                    !url[strspn(url, ALPHANUMERIC "-._~:/%?=&#+")];
    return is_plain ? mt_format(arena, "[%s](%s)", name, url) : name;
}

typedef struct {
    const char *method;
    int before, now; /* `before` is at most that, if the earlier list was cut */
    bool is_exact;
} gain;

static int largest_gain_first(const void *left, const void *right) {
    const gain *a = left, *b = right;
    int of_a = a->now - a->before, of_b = b->now - b->before;
    return of_a != of_b ? (of_a < of_b ? 1 : -1) : strcmp(a->method, b->method);
}

static void say_gains(mt_text *text, const cJSON *before, const cJSON *latest, mt_vocabulary vocabulary) {
    const cJSON *old_counts = mt_get(before, "logic_by_function"), *new_counts = mt_get(latest, "logic_by_function");
    int most_unlisted = (int)(mt_most_unlisted(before) & INT32_MAX);
    mt_index *old = mt_index_new(text->arena);
    MT_LIST(gain) gains = {0};
    MT_EACH_JSON (method, old_counts)
        if (method->string && method->valueint >= 0)
            mt_index_put(old, method->string, method);
    MT_EACH_JSON (method, new_counts) {
        const cJSON *known = method->string ? mt_index_get(old, method->string) : nullptr;
        gain change = {method->string, known ? known->valueint : most_unlisted, method->valueint,
                       known || !most_unlisted};
        if (change.method && change.now > change.before)
            MT_PUSH(text->arena, gains, change);
    }
    if (!gains.count)
        return;
    qsort(gains.items, gains.count, sizeof *gains.items, largest_gain_first);
    /* In a code block, where no name becomes a mention, a link or markup; and no line of it starts with a name. */
    mt_say_lines(text, MT_PLAIN, 0,
                 mt_format(text->arena, "### Methods with more logic mutants that %s or are not covered\n\n```text",
                           vocabulary == MT_VOCABULARY_CLASSIC ? "survived" : "are missed"));
    for (size_t i = 0; i < gains.count && i < MOST_METHODS_SHOWN; i++)
        mt_say(text, MT_PLAIN, "%s%3d → %3d  %.250s\n", gains.items[i].is_exact ? " " : "≤", gains.items[i].before,
               gains.items[i].now, gains.items[i].method);
    if (gains.count > MOST_METHODS_SHOWN)
        mt_say(text, MT_PLAIN, "… and %zu more\n", gains.count - MOST_METHODS_SHOWN);
    mt_say_lines(text, MT_PLAIN, 0, "```\n\n");
}

static void say_table(mt_text *text, const cJSON *marker) {
    static const char *const keys[] = {"before", "latest"}, *const names[] = {"Before", "Now"};
    mt_say_lines(text, MT_PLAIN, 0, "| | Run | Score | Logic score |\n|---|---|---:|---:|");
    for (size_t i = 0; i < 2; i++) {
        const cJSON *record = mt_get(marker, keys[i]);
        mt_say(text, MT_PLAIN, "| %s | %s | %s | %s |\n", names[i], run_link(text->arena, record),
               percent(text->arena, record, MT_SCORE), percent(text->arena, record, MT_LOGIC_SCORE));
    }
    mt_say(text, MT_PLAIN, "\n");
}

bool mt_issue_body(const char **out, mt_arena *arena, const cJSON *marker, mt_vocabulary vocabulary, mt_error *err) {
    mt_text text = {.arena = arena};
    mt_say_lines(&text, MT_PLAIN, 0, "The tests notice fewer mutants than they did.\n\n");
    say_table(&text, marker);
    say_gains(&text, mt_get(marker, "before"), mt_get(marker, "latest"), vocabulary);
    mt_say_lines(
        &text, MT_PLAIN, 0,
        "### What to do\n\n"
        "- **Add tests.** This issue closes by itself once both scores are within 0.5 points of what they were.\n"
        "- **Or accept the drop:** close this issue as *not planned*. Later runs are then measured from the "
        "scores shown as \"Now\", until the best so far is reached again.\n\n"
        "mutastic rewrites this text after each run, so put your notes in comments.");
    for (size_t list_bytes = BYTES_PER_LIST; list_bytes > 0; list_bytes = list_bytes * 3 / 4) {
        *out = mt_format(arena, "%s\n%s", mt_marker_line(arena, marker, list_bytes), text.data);
        if (strlen(*out) < LARGEST_BODY)
            return true;
    }
    return mt_fail(err, MT_BAD_INPUT,
                   "The run's record is too large for an issue. Give the mutation.json that mutastic wrote.");
}

const char *mt_closing_comment(mt_arena *arena, const cJSON *marker) {
    mt_text text = {.arena = arena};
    mt_say_lines(&text, MT_PLAIN, 0, "The mutation score is back.\n\n");
    say_table(&text, marker);
    return mt_copy(arena, text.data, text.size - 2);
}

const char *mt_describe_change(mt_arena *arena, const cJSON *marker) {
    const cJSON *before = mt_get(marker, "before"), *latest = mt_get(marker, "latest");
    return mt_format(arena, "score %s → %s, logic score %s → %s", percent(arena, before, MT_SCORE),
                     percent(arena, latest, MT_SCORE), percent(arena, before, MT_LOGIC_SCORE),
                     percent(arena, latest, MT_LOGIC_SCORE));
}
