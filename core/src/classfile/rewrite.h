/* rewrite.h: a copy of a class with some methods' code replaced, and constants added to the end of its pool. */
#ifndef MT_REWRITE_H
#define MT_REWRITE_H
#include "classfile/bytes.h"
#include "classfile/classfile.h"
#include "classfile/table.h"

enum { MT_CROWDED_POOL = 60000 }; /* of 65535 entries */

typedef struct {
    mt_arena *arena;
    const mt_class *cls;
    mt_buffer added; /* the new constants */
    uint32_t pool_count;
    bool refused_constant; /* the pool was full; whoever sees this clears it */
    mt_table known;
    mt_bytes *codes; /* per method: its new Code attribute; empty to keep the old one */
} mt_rewrite;

mt_rewrite mt_rewrite_begin(mt_arena *arena, const mt_class *cls);
/* The constant's index, after adding it if need be. A new one is a text, number, class, string or member. */
uint16_t mt_intern(mt_rewrite *rewrite, const mt_constant *constant);
uint16_t mt_intern_text(mt_rewrite *rewrite, mt_constant_tag tag, const char *text);
/* The new class file.  */
mt_bytes mt_rewrite_end(mt_rewrite *rewrite);
#endif
