/* sources.h: finds the source file of a mutant. A source that is missing costs only its text. */
#ifndef MT_SOURCES_H
#define MT_SOURCES_H
#include "mutants/project.h"

typedef struct {
    const char *name; /* for reports: relative to the root, or by package if it was not found */
    const char *path; /* nullptr if it was not found */
} mt_source;

typedef struct mt_sources mt_sources;

mt_sources *mt_sources_new(mt_arena *arena, const mt_job *job);
const mt_source *mt_source_of(mt_sources *sources, const mt_mutant *mutant);
/* As UTF-8 without a byte order mark; "" if it cannot be read, or has more than 16 MiB. */
const char *mt_text_of(mt_sources *sources, const mt_source *source);
#endif
