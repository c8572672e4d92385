/* scope.h: one method as operators and skip rules see it, and the mutants that are proposed in it. */
#ifndef MT_SCOPE_H
#define MT_SCOPE_H
#include "classfile/flow.h"
#include "classfile/smap.h"
#include "mutants/edit.h"

typedef enum {
    MT_WRITTEN_HERE,
    MT_INLINED_FROM_PROJECT, /* a copy of Kotlin code that is declared elsewhere in the project */
    MT_INLINED_FROM_LIBRARY, /* its file and line are those of the call */
} mt_provenance;

/* Where an instruction was written. */
typedef struct {
    mt_provenance provenance;
    const char *file;
    uint32_t line;
    uint32_t first_copy; /* the first copy of it in the method, as in a `finally` block; else itself */
} mt_origin;

/* A conditional jump, or two conditions joined by && or ||. Either way it has two exits: the instruction after its
 * last jump, and that jump's target. */
typedef struct mt_condition {
    uint32_t start, last;
    bool jumps_if_true;                /* a guess, as `!` leaves no trace in code */
    struct mt_condition *left, *right; /* nullptr for a single jump */
    struct mt_condition *parent;
} mt_condition;

typedef struct {
    mt_arena *arena; /* freed after the method */
    const mt_classes *classes;
    const mt_unit *unit;
    const mt_class *cls;
    const mt_member *method;
    const mt_code *code;
    mt_flow flow;
    /* Each of these has an item per instruction. */
    const mt_instruction *instructions;
    const mt_step *steps;
    mt_origin *origins;
    mt_condition **conditions; /* nullptr but for conditional jumps */
    mt_site *sites;
} mt_scope;

bool mt_scope_of(mt_scope *out, mt_arena *arena, const mt_classes *classes, const mt_unit *unit,
                 const mt_member *method, const mt_smap *smap, mt_error *err);

typedef struct {
    const struct mt_operator *proposer;
    uint32_t at;      /* the instruction that it stands at */
    mt_edits edits;   /* all in this method */
    mt_mutant mutant; /* so far: operator, description, site and logic. The skip rules add their verdict */
} mt_candidate;
typedef MT_LIST(mt_candidate) mt_candidates;

/* The instruction that pushed a value, or nullptr. */
static inline const mt_instruction *mt_producer(const mt_scope *scope, const mt_value *value) {
    return value->producer == MT_NOWHERE ? nullptr : &scope->instructions[value->producer];
}
/* The first letter of the descriptor that a value was declared with ('Z', 'C', 'I'...); 0 if the code does not say. */
char mt_declared_letter(const mt_scope *scope, const mt_value *value);
/* The variable that a load, store or iinc names, or nullptr. */
const mt_variable *mt_variable_of(const mt_scope *scope, uint32_t at);
/* Where control ends up from here, past any gotos. */
uint32_t mt_destination(const mt_scope *scope, uint32_t at);
/* The connector whose left side ends in this jump, or nullptr. */
const mt_condition *mt_connector_after(const mt_scope *scope, uint32_t at);
/* The token of a condition that holds on these outcomes (MT_LESS...): "<=". */
const char *mt_relation(int outcomes);
/* The outcomes on which the condition at this jump holds, as it was probably written. */
int mt_true_outcomes(const mt_scope *scope, uint32_t at);
/* Whether the jump tests a boolean, or an int that may be one. */
bool mt_tests_boolean(const mt_scope *scope, uint32_t at);
/* Whether the jump is that of `x instanceof Type name`, which falls through to give the name its value. */
bool mt_binds_pattern(const mt_scope *scope, uint32_t at);
/* The token of an int or long operation of two operands, or nullptr. */
const char *mt_binary_token(int op);

/* For scope.c. */
void mt_find_origins(mt_scope *scope, const mt_smap *smap);
void mt_find_conditions(mt_scope *scope);
void mt_find_sites(mt_scope *scope);
/* Whether what Kotlin throws for a `when` with no matching branch starts here. */
bool mt_throws_no_branch(const mt_scope *scope, uint32_t at);
#endif
