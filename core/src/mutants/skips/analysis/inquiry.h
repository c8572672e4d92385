/* inquiry.h: one method as the skip rules question it. What is costly is worked out when a rule first asks. */
#ifndef MT_INQUIRY_H
#define MT_INQUIRY_H
#include "mutants/scope.h"

/* A method, or with none a class, that the code is written in. */
typedef struct {
    const mt_class *cls;
    const mt_member *method;
} mt_enclosure;

typedef struct mt_inquiry {
    const mt_scope *scope;
    mt_arena *arena;
    const mt_instruction *code;
    const mt_step *steps;
    uint32_t count;
    bool is_kotlin;
    MT_LIST(mt_enclosure) enclosures; /* from the method itself outwards */
    bool *generated;                  /* per instruction: an earlier rule found that the compiler wrote it */

    uint32_t depth;  /* how many inquiries led to this one */
    uint32_t *spent; /* instructions of other methods, for the first of them */
    struct mt_inquiry *latest_further;
    bool has_sought_creator;
    struct mt_inquiry *creator;
    uint32_t created_at;
    mt_indexes *predecessors;
    struct mt_locals *locals;
    struct mt_feeds *feeds;
} mt_inquiry;

mt_inquiry *mt_inquire(const mt_scope *scope);
/* Another method, for what it says about this one. nullptr if it is too many steps away, too much to read or not valid.
 */
mt_inquiry *mt_inquire_further(mt_inquiry *in, const mt_unit *unit, const mt_member *method);
/* The method that makes this lambda, and the instruction there; nullptr for any other method. */
mt_inquiry *mt_creator_of(mt_inquiry *in, uint32_t *at);
/* Per instruction, those that run just before it when nothing is thrown. */
const mt_indexes *mt_predecessors(mt_inquiry *in);

void mt_find_enclosures(mt_inquiry *in);
static inline mt_strings mt_annotations_of(const mt_enclosure *enclosure) {
    return enclosure->method ? enclosure->method->annotations : enclosure->cls->annotations;
}

/* The first class above the project's that a call may resolve to; nullptr if the project declares the method. */
const char *mt_library_owner(const mt_inquiry *in, uint32_t call);
/* The project's method that a call resolves to, or nullptr. */
const mt_member *mt_resolve(const mt_classes *classes, const mt_constant *called, const char **owner);
/* A library's class is judged by its name. */
bool mt_is_throwable(const mt_classes *classes, const char *class_name);
/* Where the descriptor of a call declares this operand; "" for the receiver. */
const char *mt_operand_type(const mt_inquiry *in, uint32_t call, uint32_t operand);

/* The rest accept any index, MT_NOWHERE too. Lists of names are separated by spaces, and nullptr stands for any. */
static inline int mt_op(const mt_inquiry *in, uint32_t at) {
    return at < in->count ? in->code[at].op : -1;
}
static inline bool mt_calls(const mt_inquiry *in, uint32_t at, const char *owners, const char *names) {
    return mt_is_call(mt_op(in, at)) && (!names || mt_among(in->code[at].constant->name, names)) &&
           (!owners || mt_among(in->code[at].constant->owner, owners));
}
static inline bool mt_makes(const mt_inquiry *in, uint32_t at, const char *classes) {
    return mt_op(in, at) == OP_NEW && mt_among(in->code[at].constant->name, classes);
}
/* The name of the field that the instruction reads; "" if it reads none. */
static inline const char *mt_field_read(const mt_inquiry *in, uint32_t at) {
    return mt_op(in, at) == OP_GETFIELD || mt_op(in, at) == OP_GETSTATIC ? in->code[at].constant->name : "";
}
static inline bool mt_is_null_test(int op) {
    return op == OP_IFNULL || op == OP_IFNONNULL;
}
/* The instruction that pushed an operand, or MT_NOWHERE. */
static inline uint32_t mt_pusher(const mt_inquiry *in, uint32_t at, uint32_t operand) {
    return at < in->count && operand < in->steps[at].operand_count ? in->steps[at].operands[operand]->producer
                                                                   : MT_NOWHERE;
}
/* The one instruction that takes the result, or MT_NOWHERE. */
static inline uint32_t mt_taker(const mt_inquiry *in, uint32_t at) {
    const mt_value *result = at < in->count ? in->steps[at].result : nullptr;
    return result && result->consumers.count == 1 && !result->joined ? result->consumers.items[0] : MT_NOWHERE;
}
static inline bool mt_pushes(const mt_inquiry *in, uint32_t at, int64_t wanted) {
    int64_t value;
    return at < in->count && mt_pushes_integer(&in->code[at], &value) && value == wanted;
}
/* Whether it loads, stores or steps a local that the variable table, if there is one, does not name. */
bool mt_is_unnamed(const mt_inquiry *in, uint32_t at);
/* The first throw from here on, if no return comes before it; else MT_NOWHERE. */
uint32_t mt_next_throw(const mt_inquiry *in, uint32_t at);
/* Marks from `first` to `last`, if both are instructions. */
void mt_mark_range(const mt_inquiry *in, bool *skipped, uint32_t first, uint32_t last);
/* Marks a null check by the instruction that pushes its message: a call that takes it, or a test and a throw. */
void mt_mark_null_check(const mt_inquiry *in, bool *skipped, uint32_t message);
#endif
