#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 63, MOST_SUGGESTED = 12 };

void mt_append(mt_text *text, const char *bytes, size_t size) {
    if (!text->data || text->size + size >= text->capacity) {
        text->capacity = (text->size + size) * 2 + 64;
        char *grown = mt_alloc(text->arena, text->capacity);
        text->data = text->data ? memcpy(grown, text->data, text->size) : grown;
    }
    memcpy(text->data + text->size, bytes, size);
    text->size += size;
    text->data[text->size] = 0;
}

/* The length of the UTF-8 character at `at`, or 0 if there is none. */
static size_t decode(const char *at, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = (uint8_t)*at;
    if (*code < 0x80)
        return 1;
    size_t length = *code >= 0xF8 ? 0 : *code >= 0xF0 ? 4 : *code >= 0xE0 ? 3 : *code >= 0xC0 ? 2 : 0;
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (at[i] & 0x3F);
    }
    bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[length] || *code > 0x10FFFF || is_surrogate ? 0 : length;
}

static bool is_control(uint32_t code) {
    bool breaks_or_reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return (code < ' ' && code != '\t') || (code >= 0x7F && code <= 0x9F) || breaks_or_reorders || code == 0xFFFE ||
           code == 0xFFFF;
}

static void append_escaped(mt_text *text, mt_style style, const char *at, const char *end) {
    char spelt[16];
    if (style)
        mt_append(text, spelt, sprintf(spelt, "\033[%dm", style));
    const char *pending = at;
    while (at < end) {
        uint32_t code;
        size_t length = decode(at, &code);
        if (length && !is_control(code)) {
            at += length;
            continue;
        }
        mt_append(text, pending, at - pending);
        mt_append(text, spelt, length > 1 ? sprintf(spelt, "\\u%04x", code) : sprintf(spelt, "\\x%02x", (uint8_t)*at));
        pending = at += length ? length : 1;
    }
    mt_append(text, pending, at - pending);
    if (style)
        mt_append(text, "\033[0m", 4);
}

void mt_say(mt_text *text, mt_style style, const char *format, ...) {
    char small[512], *said = small;
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(small, sizeof small, format, arguments);
    va_end(arguments);
    if (size >= sizeof small) {
        said = mt_alloc(text->arena, size + 1);
        va_start(arguments, format);
        vsnprintf(said, size + 1, format, arguments);
        va_end(arguments);
    }
    bool ends_line = *format && format[strlen(format) - 1] == '\n';
    append_escaped(text, style, said, said + size - ends_line);
    if (ends_line)
        mt_append(text, "\n", 1);
}

void mt_say_lines(mt_text *text, mt_style style, int indent, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        mt_say(text, style, "%*s%.*s\n", indent, "", (int)length - (length && lines[length - 1] == '\r'), lines);
        lines += length + (lines[length] != 0);
    }
}

char *mt_unstyled(mt_arena *arena, const char *styled) {
    char *plain = mt_strdup(arena, styled), *end = plain;
    bool in_style = false;
    for (; *styled; styled++) {
        in_style |= *styled == '\033';
        if (!in_style)
            *end++ = *styled;
        in_style &= *styled != 'm';
    }
    *end = 0;
    return plain;
}

const char *mt_valid_utf8(mt_arena *arena, const char *text) {
    mt_text mended = {.arena = arena};
    const char *at = text, *pending = text;
    while (*at) {
        uint32_t code;
        size_t length = decode(at, &code);
        if (!length) {
            mt_append(&mended, pending, at - pending);
            mt_append(&mended, "\xEF\xBF\xBD", 3);
            pending = ++at;
        }
        at += length;
    }
    if (pending == text)
        return text;
    mt_append(&mended, pending, at - pending);
    return mended.data;
}

uint32_t mt_utf16_length(const char *text, size_t size) {
    uint32_t length = 0;
    for (size_t i = 0; i < size; i++)
        length += ((text[i] & 0xC0) != 0x80) + ((uint8_t)text[i] >= 0xF0);
    return length;
}

const char *mt_without_bom(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

mt_bytes mt_bytes_of(const char *text) {
    return (mt_bytes){(const uint8_t *)text, strlen(text)};
}

const char *mt_count_of(mt_arena *arena, size_t count, const char *noun) {
    return mt_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : noun[strlen(noun) - 1] == 's' ? "es" : "s");
}

/* Levenshtein's, in any letter case. */
static size_t distance(const char *a, const char *b) {
    size_t row[LONGEST_NAME + 1], width = strnlen(b, LONGEST_NAME);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < LONGEST_NAME; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t changed = diagonal + (tolower((uint8_t)a[i]) != tolower((uint8_t)b[j - 1]));
            size_t added = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = changed < added ? changed : added;
        }
    }
    return row[width];
}

const char *mt_suggest(mt_arena *arena, const char *name, mt_strings valid) {
    const char *nearest = nullptr;
    size_t least = SIZE_MAX;
    MT_EACH (each, valid) {
        size_t apart = distance(name, *each);
        if (apart < least) {
            least = apart;
            nearest = *each;
        }
    }
    if (nearest && least <= strlen(name) / 3 + 1)
        return mt_format(arena, "Did you mean '%s'?", nearest);
    if (nearest && valid.count > MOST_SUGGESTED)
        return mt_format(arena, "The nearest valid name is '%s'.", nearest);
    return mt_format(arena, "Use one of: %s.", mt_join(arena, valid, ", "));
}
