/* assemble.h: new code for a method, made of one or more *bodies*: copies of its instructions with others among them.
 * Within a body, jumps, handlers, variables and frames name places by the old instruction's index. The assembler
 * turns these into offsets, widens the jumps that need it, and writes a frame wherever the verifier wants one. */
#ifndef MT_ASSEMBLE_H
#define MT_ASSEMBLE_H
#include "classfile/flow.h"
#include "classfile/rewrite.h"

typedef struct {
    mt_instruction instruction;
    uint32_t body; /* the first label of its body: targets count from there */
    uint32_t offset;
    const mt_state *state; /* before it, where that is known */
    bool has_frame, is_far;
} mt_item;

typedef struct {
    mt_arena *arena;
    mt_rewrite *rewrite;
    const mt_member *method;
    const mt_flow *flow; /* may be nullptr if the new code adds no jump and stays under 32 KB */
    MT_LIST(mt_item) items;
    mt_indexes labels; /* the item that each stands before */
    mt_indexes bodies;
    MT_LIST(mt_handler) handlers; /* in labels */
    mt_item next;                 /* what the next item will be given */
    uint32_t extra_stack;         /* slots that the new code needs beyond the old */
} mt_assembly;

mt_assembly mt_assembly_begin(mt_arena *arena, mt_rewrite *rewrite, const mt_member *method, const mt_flow *flow);
void mt_begin_body(mt_assembly *assembly);
/* What is emitted from here on stands for the old instruction `at`: jumps to it land here, under its line and
 * handlers. Each body marks every index in order, and last the count of instructions. */
void mt_mark(mt_assembly *assembly, uint32_t at);
void mt_emit(mt_assembly *assembly, mt_instruction instruction);
void mt_emit_original(mt_assembly *assembly, uint32_t at);

/* A place for a jump of the current body, or of the code before the first, to name as its target. */
uint32_t mt_new_label(mt_assembly *assembly);
void mt_place_label(mt_assembly *assembly, uint32_t label, const mt_state *state);
/* Sends whatever is thrown between two labels, and not caught there, to a third. They are of the current body. */
void mt_catch_all(mt_assembly *assembly, uint32_t start, uint32_t end, uint32_t target);
/* Gives the state before the next instruction, in case it needs a frame. */
void mt_expect(mt_assembly *assembly, const mt_state *state);
/* The state before an old instruction, or nullptr if it is not known. */
const mt_state *mt_state_before(const mt_assembly *assembly, uint32_t at);

/* Gives the method its new code. False if that is more than a class file can hold; the method is then as it was. */
bool mt_assembly_end(mt_assembly *assembly);

/* For the assembler's own files. */
uint32_t mt_label_offset(const mt_assembly *assembly, uint32_t label);
/* The label of the old instruction itself, after whatever was put before it. */
uint32_t mt_original_label(const mt_assembly *assembly, uint32_t body, uint32_t at);
/* Each writes the contents of an attribute, and returns the number of its entries. */
size_t mt_write_stack_map_table(mt_buffer *out, const mt_assembly *assembly);
/* Writes one instruction, whose offset is the buffer's size. */
void mt_encode(mt_buffer *out, const mt_assembly *assembly, const mt_item *item);
#endif
