#include "base/glob.h"

#include "base/arena.h"

#include <string.h>

/* matched[n] says whether the glob read so far matches the name's first n bytes, so no pattern takes more than
 * one pass over the name per symbol. */
static bool matches(const char *glob, size_t glob_length, const char *name, bool or_outer_class) {
    size_t length = strlen(name);
    bool short_enough[256] = {0};
    mt_arena *arena = length < sizeof short_enough ? nullptr : mt_arena_new();
    bool *matched = arena ? MT_NEW(arena, bool, length + 1) : short_enough;
    matched[0] = true;
    for (size_t at = 0; at < glob_length; at++) {
        if (glob[at] == '*') {
            bool crosses_dots = at + 1 < glob_length && glob[at + 1] == '*';
            for (size_t n = 1; n <= length; n++)
                matched[n] |= matched[n - 1] && (crosses_dots || name[n - 1] != '.');
        } else {
            for (size_t n = length; n > 0; n--)
                matched[n] = matched[n - 1] && (glob[at] == '?' ? name[n - 1] != '.' : name[n - 1] == glob[at]);
            matched[0] = false;
        }
    }
    bool found = matched[length];
    for (size_t n = 1; or_outer_class && n < length; n++)
        found |= matched[n] && name[n] == '$';
    mt_arena_free(arena);
    return found;
}

bool mt_glob_matches(const char *glob, const char *name) {
    return matches(glob, strlen(glob), name, false);
}

bool mt_glob_matches_class(const char *glob, const char *class_name) {
    return matches(glob, strlen(glob), class_name, true);
}

bool mt_glob_matches_member(const char *glob, const char *class_name, const char *method) {
    const char *hash = strchr(glob, '#');
    if (!hash)
        return mt_glob_matches_class(glob, class_name);
    return matches(glob, hash - glob, class_name, false) && mt_glob_matches(hash + 1, method);
}
