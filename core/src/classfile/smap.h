/* smap.h: where the lines of a Kotlin class come from (JSR 45). Inlined code is given lines past the end of the file,
 * and the SourceDebugExtension attribute maps them back. */
#ifndef MT_SMAP_H
#define MT_SMAP_H
#include "classfile/classfile.h"

typedef struct {
    const char *file; /* by package: "shop/Fees.kt" */
    bool is_first_file;
    uint32_t input_start, output_start, count, increment;
} mt_line_range;
typedef MT_LIST(mt_line_range) mt_line_ranges;

typedef struct {
    mt_line_ranges declarations; /* where inlined code was written */
    mt_line_ranges calls;        /* where it was called */
} mt_smap;

/* Empty for a class that has none. What cannot be understood is left out, as the JVM never reads it. */
mt_smap mt_smap_of(mt_arena *arena, const mt_class *cls);
/* The range that holds a line of the class, or nullptr. Sets *mapped to the line in that range's file. */
const mt_line_range *mt_map_line(mt_line_ranges ranges, uint32_t line, uint32_t *mapped);
/* "shop/Fees.kt", for the class "shop/FeesKt" and the file "Fees.kt". */
const char *mt_source_path(mt_arena *arena, const char *class_name, const char *file_name);
#endif
