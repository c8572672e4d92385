/* changed_lines.h: the lines that a branch has added or changed: from the merge base to the files as they are now. */
#ifndef MT_CHANGED_LINES_H
#define MT_CHANGED_LINES_H
#include "base/arena.h"
#include "base/error.h"

typedef struct {
    uint32_t first, last;
} mt_line_span;

typedef struct {
    const char *path; /* absolute, with links resolved */
    MT_LIST(mt_line_span) spans;
} mt_file_lines;
typedef MT_LIST(mt_file_lines) mt_lines;

/* Of the repository that holds `directory`, in files that match a pattern such as "*.java". Without a `ref`, it is the
 * base of the pull request, else the default branch. */
bool mt_changed_lines(mt_lines *out, mt_arena *arena, const char *directory, const char *ref, mt_strings patterns,
                      mt_error *err);
#endif
