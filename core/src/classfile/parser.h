/* parser.h: what the parts of the class reader share. Functions are named for the JVMS structures that they read. */
#ifndef MT_PARSER_H
#define MT_PARSER_H
#include "classfile/bytes.h"
#include "classfile/classfile.h"

typedef struct {
    mt_arena *arena, *scratch;
    mt_class *cls;
    mt_error *err;
    bool failed;        /* only the first fault is reported */
    size_t frame_cells; /* local slots that the frames read so far hold */
} mt_parser;

/* Reports a fault at the reader's place, and returns false. */
bool mt_damaged(mt_parser *parser, const mt_reader *in, const char *fault);
/* Whether all is well so far, and `in` has not run out. */
bool mt_intact(mt_parser *parser, const mt_reader *in);

#define MT_TAG(name) (1u << MT_CONST_##name)
#define MT_LOADABLE                                                                                                    \
    (MT_TAG(INTEGER) | MT_TAG(FLOAT) | MT_TAG(LONG) | MT_TAG(DOUBLE) | MT_TAG(CLASS) | MT_TAG(STRING) |                \
     MT_TAG(HANDLE) | MT_TAG(METHOD_TYPE) | MT_TAG(DYNAMIC))

bool mt_read_constant_pool(mt_parser *parser, mt_reader *in);
/* The constant at `index`, if its tag is among `tags`. If not, the parse fails and the result is a harmless stand-in.
 */
const mt_constant *mt_constant_at(mt_parser *parser, const mt_reader *in, uint32_t index, uint32_t tags);
const mt_constant *mt_read_constant(mt_parser *parser, mt_reader *in, uint32_t tags);
/* The same, but nullptr for index 0. */
const mt_constant *mt_read_optional_constant(mt_parser *parser, mt_reader *in, uint32_t tags);

mt_attributes mt_read_attributes(mt_parser *parser, mt_reader *in);
bool mt_read_code(mt_parser *parser, mt_member *method, mt_bytes attribute);

/* Byte offsets of a method's code as instruction indexes. The end of the code is an offset too. */
typedef struct {
    uint16_t *index_plus_one;
    uint32_t size;
} mt_offsets;
/* Fails the parse unless an instruction starts there. */
uint32_t mt_instruction_at(mt_parser *parser, const mt_reader *in, const mt_offsets *offsets, int64_t offset);

/* Sets the code's entry state and frames. `table` may be nullptr. */
bool mt_read_stack_map_table(mt_parser *parser, const mt_member *method, mt_code *code, const mt_offsets *offsets,
                             const mt_attribute *table);
#endif
