/* names.h: names and descriptors as class files spell them (JVMS 4.2 to 4.4.7), in modified UTF-8. */
#ifndef MT_NAMES_H
#define MT_NAMES_H
#include "base/arena.h"

#include <string.h>

static inline bool mt_same(const char *left, const char *right) {
    return left && right && strcmp(left, right) == 0;
}
static inline bool mt_begins(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}
bool mt_ends(const char *text, const char *suffix);
/* Whether `word` is one of the space-separated `words`. */
bool mt_among(const char *word, const char *words);

/* What follows the field type that `descriptor` starts with; nullptr if it starts with none. Walks parameters:
 *     for (const char *type = descriptor + 1; *type != ')'; type = mt_after_type(type)) */
const char *mt_after_type(const char *descriptor);
bool mt_is_field_descriptor(const char *descriptor);
bool mt_is_method_descriptor(const char *descriptor);
const char *mt_return_type(const char *descriptor);
uint32_t mt_parameter_count(const char *descriptor);
/* Slots that a value of this type takes: 0 for void, 2 for long and double. */
static inline int mt_slots(const char *type) {
    return *type == 'V' ? 0 : *type == 'J' || *type == 'D' ? 2 : 1;
}

/* Standard UTF-8. What it cannot hold, NUL and half a surrogate pair, becomes U+FFFD. */
char *mt_to_utf8(mt_arena *arena, const char *modified);
/* "shop/Cart$Line" as "shop.Cart$Line", in standard UTF-8. */
char *mt_dotted(mt_arena *arena, const char *class_name);
#endif
