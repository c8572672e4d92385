/* operator.h: an operator is a row of operators.def and a function. The function is shown each instruction of its kind
 * of site; it writes the code that would take that instruction's place, then proposes it:
 *
 *     mt_write_op(place, OP_ISUB);
 *     mt_propose(place, (mt_change){.replacement = "-", .description = "subtracts instead of adding"}); */
#ifndef MT_OPERATOR_H
#define MT_OPERATOR_H
#include "mutants/scope.h"

#define MT_PIT(mutator) "org.pitest.mutationtest.engine.gregor.mutators." mutator

typedef struct {
    const mt_scope *scope;
    mt_arena *arena; /* the project's: for constants and texts */
    uint32_t at;
    const mt_instruction *instruction;
    const mt_step *step;
    mt_site site;
    mt_candidate next; /* what has been written since the last proposal */
    mt_candidates *candidates;
} mt_place;

typedef struct mt_operator {
    const char *name;
    mt_site_kind site;
    unsigned sets;
    const char *pit_mutator;
    void (*propose)(mt_place *place);
} mt_operator;

#define OPERATOR(function, name, site, sets, mutator) void mt_operator_##function(mt_place *place);
#include "mutants/operators/operators.def"
#undef OPERATOR
extern const mt_operator mt_operators[];
extern const size_t mt_operator_count;

const mt_operator *mt_find_operator(const char *name); /* nullptr if there is none */
/* Turns "defaults,negate,-math" into a bit for each of mt_operators. nullptr is the default set. */
bool mt_choose_operators(uint64_t *chosen, mt_arena *arena, const char *list, mt_error *err);
void mt_apply_operators(mt_candidates *candidates, const mt_scope *scope, uint32_t at, uint64_t chosen);

typedef struct {
    const char *replacement, *description;
    bool is_not_logic;
    const char *pit_mutator; /* if it is not the operator's */
} mt_change;

void mt_propose(mt_place *place, mt_change change);
void mt_write(mt_place *place, mt_instruction instruction);
void mt_write_op(mt_place *place, int op);
/* What is written from now on replaces another instruction of the method, in the same mutant. */
void mt_also_edit(mt_place *place, uint32_t at);
/* Pops this many of the values that are on the stack before the instruction. */
void mt_write_pops(mt_place *place, uint32_t count);
/* Pushes 0, false or null for the type that `descriptor` starts with; nothing for void. */
void mt_write_zero(mt_place *place, const char *descriptor);
void mt_write_constant(mt_place *place, int op, mt_constant constant);
void mt_write_string(mt_place *place, const char *text);
void mt_write_call(mt_place *place, int op, bool is_interface, const char *owner, const char *name,
                   const char *descriptor);
void mt_write_not(mt_place *place);
/* Pops the value under the top one. */
void mt_write_drop_second(mt_place *place);
/* Proposes another text in place of a string constant. */
void mt_propose_string(mt_place *place, const char *text, const char *description);

/* The method that the instruction calls, if the class that it names is the project's and declares it; else nullptr. */
const mt_member *mt_called_member(const mt_place *place);
bool mt_result_is_discarded(const mt_place *place);
/* Whether the call is part of `new StringBuilder().append(...)...`, which is how older compilers join strings. */
bool mt_is_concatenation(const mt_place *place);
/* The name of the method that the instruction calls, for descriptions: "List.add". */
const char *mt_called_name(const mt_place *place);
#endif
