/* flow.h: what a method's code does with its stack and locals: the verifier's types before each instruction, and
 * which instruction makes and takes each value. Types are stepped forward from the class file's own frames, so no
 * class hierarchy is needed. In code without frames, the types of locals are those of the first path found. */
#ifndef MT_FLOW_H
#define MT_FLOW_H
#include "classfile/classfile.h"

#define MT_NOWHERE UINT32_MAX

/* A value on the stack. dup and swap only move it, so it may have several consumers; pop is one. */
typedef struct mt_value {
    uint32_t producer; /* MT_NOWHERE for a caught exception, and where paths bring different values (`c ? a : b`) */
    uint32_t start;    /* the first instruction of the expression that computes it */
    mt_indexes consumers;
    MT_LIST(struct mt_value *) sources; /* the values that those paths bring */
    struct mt_value *joined;            /* the value that this is a source of, or nullptr */
} mt_value;

typedef struct {
    bool is_reached; /* if not, the rest is empty */
    bool is_target;  /* of a jump, switch or handler */
    mt_state before;
    mt_value **operands; /* what it takes from the stack, deepest first: a call's receiver, then its arguments */
    uint32_t operand_count;
    mt_value *result; /* what it pushes, or nullptr */
    uint32_t start;   /* the first instruction that computes its operands; itself if it has none */
} mt_step;

typedef struct {
    mt_step *steps; /* per instruction */
    /* Its frames give variables their declared types, as javac's and ecj's do. A reassigned variable then keeps that
     * type in `before`, rather than taking the type of the value. */
    bool keeps_declared_types;
} mt_flow;

/* Fails on code that no verifier would accept, or that is past the limit on stack and local cells. */
bool mt_flow_of(mt_flow *out, mt_arena *arena, const mt_class *cls, const mt_member *method, mt_error *err);

/* The state once an instruction has taken its operands, and before it does anything with them. */
mt_state mt_state_without_operands(const mt_step *step);
/* Whether a jump in state `from` is sure to verify against the frame `to`. */
bool mt_state_fits(const mt_state *from, const mt_state *to);
#endif
