/* text.h: lines for people. Whatever is said has its control characters spelt out, so the only escape sequences in a
 * text are its styles, and a user's string can neither move the cursor nor start a line. */
#ifndef MT_TEXT_H
#define MT_TEXT_H
#include "base/arena.h"

typedef enum { MT_PLAIN = 0, MT_BOLD = 1, MT_DIM = 2, MT_RED = 31, MT_GREEN = 32, MT_YELLOW = 33 } mt_style;

/* Starts as `mt_text text = {.arena = arena}`. */
typedef struct {
    mt_arena *arena;
    char *data; /* nullptr while empty */
    size_t size, capacity;
} mt_text;

/* A newline at the very end of the format ends the line. */
[[gnu::format(printf, 3, 4)]] void mt_say(mt_text *text, mt_style style, const char *format, ...);
/* Each line of `lines`, indented and ended. */
void mt_say_lines(mt_text *text, mt_style style, int indent, const char *lines);
/* Adds bytes as they are. */
void mt_append(mt_text *text, const char *bytes, size_t size);
/* A copy without styles. */
char *mt_unstyled(mt_arena *arena, const char *styled);

/* `text` itself if it is UTF-8; else a copy with U+FFFD for each stray byte. */
const char *mt_valid_utf8(mt_arena *arena, const char *text);
uint32_t mt_utf16_length(const char *text, size_t size);
const char *mt_without_bom(const char *text);
mt_bytes mt_bytes_of(const char *text);
/* "1 test", "2 tests" */
const char *mt_count_of(mt_arena *arena, size_t count, const char *noun);
/* The cure for a name that is not one of `valid`: the nearest if one is near, else all of them. */
const char *mt_suggest(mt_arena *arena, const char *name, mt_strings valid);
#endif
