#include "report/diff.h"

#include <ctype.h>
#include <string.h>

/* In bytes: of a line before the change and after it, and of the change on one line. */
enum { MOST_CONTEXT = 80, MOST_CHANGED = 200 };

typedef struct {
    const char *start, *end;
} span;

static bool is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

static const char *line_end(const char *at) {
    return at + strcspn(at, "\r\n");
}

static const char *next_line(const char *at) {
    at = line_end(at);
    return at + (*at != 0) + (at[0] == '\r' && at[1] == '\n');
}

static const char *line_at(const char *source, size_t line) {
    for (; line > 1 && *source; line--)
        source = next_line(source);
    return source;
}

static const char *place_of(const char *source, const cJSON *position) {
    const char *at = line_at(source, mt_get_count(position, "line")), *end = line_end(at);
    for (size_t column = 1; at < end && (column < mt_get_count(position, "column") || is_continuation(*at)); at++)
        column += mt_utf16_length(at, 1);
    return at;
}

static void say_part(mt_text *text, mt_style style, span part, size_t most, bool keeps_end) {
    bool is_cut = (size_t)(part.end - part.start) > most;
    if (is_cut && keeps_end)
        for (part.start = part.end - most; part.start < part.end && is_continuation(*part.start);)
            part.start++;
    else if (is_cut)
        for (part.end = part.start + most; part.end > part.start && is_continuation(*part.end);)
            part.end--;
    if (part.start < part.end)
        mt_say(text, style, "%s%.*s%s", is_cut && keeps_end ? "…" : "", (int)(part.end - part.start), part.start,
               is_cut && !keeps_end ? "…" : "");
}

static const char *clamped(const char *at, span within) {
    return at < within.start ? within.start : at > within.end ? within.end : at;
}

typedef struct {
    const char *lines;
    span changed;
    const char *sign;
    mt_style style;
} side;

static void say_side(mt_text *text, side shown, size_t indent, size_t most_lines) {
    size_t count = 0;
    for (const char *at = shown.lines; *at; at = next_line(at)) {
        if (count++ == most_lines) {
            mt_say(text, MT_DIM, "    …\n");
            return;
        }
        size_t blanks = strspn(at, " \t");
        span line = {at + (blanks < indent ? blanks : indent), line_end(at)};
        span changed = {clamped(shown.changed.start, line), clamped(shown.changed.end, line)};
        mt_say(text, shown.style, "  %s ", shown.sign);
        say_part(text, MT_PLAIN, (span){line.start, changed.start}, MOST_CONTEXT, true);
        say_part(text, shown.style, changed, MOST_CHANGED, false);
        say_part(text, MT_PLAIN, (span){changed.end, line.end}, MOST_CONTEXT, false);
        mt_say(text, MT_PLAIN, "\n");
    }
}

/* Whether a token goes on across this place. */
static bool is_inside_token(const char *start, const char *at) {
    if (at == start || !*at)
        return false;
    bool in_word = (isalnum((uint8_t)at[-1]) || at[-1] & 0x80) && (isalnum((uint8_t)*at) || *at & 0x80);
    return in_word || (strchr("<>=!&|+-", at[-1]) && strchr("<>=!&|+-", *at));
}

/* Narrows both changes to the tokens that differ. */
static void narrow(side *old, side *new) {
    span *a = &old->changed, *b = &new->changed;
    size_t shorter = a->end - a->start < b->end - b->start ? a->end - a->start : b->end - b->start, head = 0, tail = 0;
    while (head < shorter && a->start[head] == b->start[head])
        head++;
    while (head && (is_inside_token(old->lines, a->start + head) || is_inside_token(new->lines, b->start + head)))
        head--;
    while (head + tail < shorter && *(a->end - tail - 1) == *(b->end - tail - 1))
        tail++;
    while (tail && (is_inside_token(old->lines, a->end - tail) || is_inside_token(new->lines, b->end - tail)))
        tail--;
    *a = (span){a->start + head, a->end - tail};
    *b = (span){b->start + head, b->end - tail};
}

static side side_of(mt_arena *arena, span before, const char *middle, const char *after, const char *sign,
                    mt_style style) {
    int size = (int)(before.end - before.start);
    const char *lines =
        mt_format(arena, "%.*s%s%.*s", size, before.start, middle, (int)(line_end(after) - after), after);
    return (side){lines, {lines + size, lines + size + strlen(middle)}, sign, style};
}

void mt_say_diff(mt_text *text, const mt_report *report, const mt_row *row, size_t most_lines) {
    mt_arena *arena = text->arena;
    const char *source = mt_get_text(mt_get(mt_get(report->json, "files"), row->file), "source", "");
    const char *replacement = mt_get_text(row->json, "replacement", nullptr), *line = line_at(source, row->line);
    const cJSON *location = mt_get(row->json, "location");
    const char *start = place_of(source, mt_get(location, "start")), *end = place_of(source, mt_get(location, "end"));
    size_t indent = strspn(line, " \t");
    if (!replacement || end < start) {
        if (line + indent < line_end(line) && !mt_get_flag(row->own, "outdated", false))
            say_side(text,
                     side_of(arena, (span){line, line}, mt_copy(arena, line, line_end(line) - line), "", "|", MT_PLAIN),
                     indent, 1);
        return;
    }
    side old = side_of(arena, (span){line, start}, mt_copy(arena, start, end - start), end, "-", MT_RED);
    side new = side_of(arena, (span){line, start}, replacement, end, "+", MT_GREEN);
    bool is_removed = strcmp(new.lines + strspn(new.lines, " \t"), ";") == 0;
    if (!is_removed)
        narrow(&old, &new);
    say_side(text, old, indent, most_lines);
    if (!is_removed)
        say_side(text, new, indent, most_lines);
}
