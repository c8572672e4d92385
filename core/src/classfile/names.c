#include "classfile/names.h"

enum { MOST_PARAMETERS = 255 };

bool mt_ends(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool mt_among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

const char *mt_after_type(const char *descriptor) {
    while (*descriptor == '[')
        descriptor++;
    if (*descriptor != 'L')
        return *descriptor && strchr("BCDFIJSZ", *descriptor) ? descriptor + 1 : nullptr;
    const char *end = strchr(descriptor, ';');
    return end && end > descriptor + 1 ? end + 1 : nullptr;
}

bool mt_is_field_descriptor(const char *descriptor) {
    const char *end = mt_after_type(descriptor);
    return end && !*end;
}

bool mt_is_method_descriptor(const char *descriptor) {
    if (*descriptor++ != '(')
        return false;
    for (int count = 0; descriptor && *descriptor != ')'; count++)
        descriptor = count < MOST_PARAMETERS ? mt_after_type(descriptor) : nullptr;
    return descriptor && (mt_same(descriptor, ")V") || mt_is_field_descriptor(descriptor + 1));
}

const char *mt_return_type(const char *descriptor) {
    for (descriptor++; *descriptor != ')';)
        descriptor = mt_after_type(descriptor);
    return descriptor + 1;
}

uint32_t mt_parameter_count(const char *descriptor) {
    uint32_t count = 0;
    for (const char *type = descriptor + 1; *type != ')'; type = mt_after_type(type))
        count++;
    return count;
}

/* The surrogate whose three bytes start here, or 0. */
static uint32_t surrogate_at(const uint8_t *in) {
    return in[0] == 0xED && in[1] >= 0xA0 && in[2] ? 0xD000 | (in[1] & 0x3F) << 6 | (in[2] & 0x3F) : 0;
}

char *mt_to_utf8(mt_arena *arena, const char *modified) {
    char *text = mt_alloc(arena, strlen(modified) * 3 / 2 + 1), *out = text;
    for (const uint8_t *in = (const uint8_t *)modified; *in;) {
        uint32_t high = surrogate_at(in), low = high && high < 0xDC00 ? surrogate_at(in + 3) : 0;
        if (low >= 0xDC00) {
            uint32_t point = 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
            *out++ = (char)(0xF0 | point >> 18);
            for (int shift = 12; shift >= 0; shift -= 6)
                *out++ = (char)(0x80 | (point >> shift & 0x3F));
            in += 6;
        } else if (high || (in[0] == 0xC0 && in[1] == 0x80)) {
            out = stpcpy(out, "\xEF\xBF\xBD");
            in += high ? 3 : 2;
        } else {
            *out++ = (char)*in++;
        }
    }
    return text;
}

char *mt_dotted(mt_arena *arena, const char *class_name) {
    char *name = mt_to_utf8(arena, class_name);
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '.';
    return name;
}
