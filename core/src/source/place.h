/* place.h: where each mutant stands in its source, and what it would be there. What is not certain is not said. */
#ifndef MT_PLACE_H
#define MT_PLACE_H
#include "source/sources.h"

/* From 1. Columns count UTF-16 units, as the readers of mutation.json and SARIF do. */
typedef struct {
    uint32_t line, column;
} mt_position;

typedef struct {
    mt_position start, end;  /* `end` is just after it. Without a replacement, they hold the compiler's line */
    const char *replacement; /* or nullptr */
    const char *original;    /* with a replacement: the text from start to end */
    const char *description; /* the mutant's, as the source reads */
    const char *subject;     /* what a test has to be about: "total == 50"; or nullptr */
    const char *doubt;       /* without a replacement: "condition 2 of 3 on this line", or why the source is no use */
    bool is_outdated;        /* not even the line can be trusted */
} mt_placement;

/* One for each mutant of the project. */
const mt_placement *mt_place_mutants(mt_arena *arena, mt_sources *sources, const mt_project *project);
#endif
