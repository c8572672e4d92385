/* edit.h: all that an operator says about a mutant's code. The plain form, the woven form and the comparison of old
 * and new values are each made from it. */
#ifndef MT_EDIT_H
#define MT_EDIT_H
#include "mutants/classes.h"

/* The instruction `at` becomes `code`. Only the last instruction of `code` may jump, and its targets are old
 * instructions. Wherever it goes on, it leaves a state that fits the one there. It may keep values in locals from
 * max_locals up, and push MT_EDIT_STACK slots more than the old code does. */
typedef struct {
    const mt_unit *unit;
    const mt_member *method;
    uint32_t at;
    MT_LIST(mt_instruction) code;
} mt_edit;
enum { MT_EDIT_STACK = 4 };

struct mt_edits {
    mt_edit *items;
    size_t count, capacity;
};
#endif
