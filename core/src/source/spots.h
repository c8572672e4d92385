/* spots.h: the expressions of a source file that may have become a site in its code, by method or lambda. */
#ifndef MT_SPOTS_H
#define MT_SPOTS_H
#include "mutants/project.h"
#include "source/syntax.h"

typedef struct {
    /* The arithmetic of `i++` is BINARY, and every assignment is STORE. A RETURN's node is the value. */
    mt_site_kind kind;
    const mt_node *node;
    uint32_t first_line; /* of its statement: a compiler may give it any line from there to its own last */
} mt_spot;

typedef struct {
    const mt_node *node;
    MT_LIST(mt_spot) spots; /* in the order in which they are compiled */
} mt_body;
typedef MT_LIST(mt_body) mt_bodies;

/* Leaves out the bodies that are damaged. */
mt_bodies mt_find_bodies(const mt_syntax *syntax);
#endif
