/* opcodes.h: the instruction set, from the table in opcodes.def. */
#ifndef MT_OPCODES_H
#define MT_OPCODES_H
#include <stdint.h>

enum {
#define OPCODE(name, code, operand, effect) OP_##name = code,
#include "classfile/opcodes.def"
#undef OPCODE
};

/* Spellings that only the reader and the assembler see. */
enum {
    RAW_ICONST_0 = 3,
    RAW_BIPUSH = 16,
    RAW_LDC = 18,
    RAW_LDC2_W = 20,
    RAW_ILOAD_0 = 26,
    RAW_ISTORE_0 = 59,
    RAW_WIDE = 196,
    RAW_GOTO_W = 200,
    RAW_JSR_W = 201,
};

typedef enum {
    MT_OPERAND_INVALID,
    MT_OPERAND_BARE,
    MT_OPERAND_NUMBER,
    MT_OPERAND_CONSTANT,
    MT_OPERAND_LOCAL,
    MT_OPERAND_STEP,
    MT_OPERAND_JUMP,
    MT_OPERAND_SWITCH,
    MT_OPERAND_FIELD,
    MT_OPERAND_CALL,
    MT_OPERAND_CLASS,
    MT_OPERAND_ELEMENT,
} mt_operand;

typedef struct {
    const char *name;
    mt_operand operand;
    const char *effect;
} mt_opcode;
extern const mt_opcode mt_opcodes[256];

static inline bool mt_is_load(int op) {
    return op >= OP_ILOAD && op <= OP_ALOAD;
}
static inline bool mt_is_store(int op) {
    return op >= OP_ISTORE && op <= OP_ASTORE;
}
static inline bool mt_is_return(int op) {
    return op >= OP_IRETURN && op <= OP_RETURN;
}
/* Not invokedynamic, which names no class. */
static inline bool mt_is_call(int op) {
    return op >= OP_INVOKEVIRTUAL && op <= OP_INVOKEINTERFACE;
}
static inline bool mt_is_switch(int op) {
    return mt_opcodes[op].operand == MT_OPERAND_SWITCH;
}
static inline bool mt_is_jump(int op) {
    return mt_opcodes[op].operand == MT_OPERAND_JUMP;
}
static inline bool mt_is_condition(int op) {
    return mt_is_jump(op) && op != OP_GOTO && op != OP_JSR;
}
static inline bool mt_falls_through(int op) {
    return op != OP_GOTO && op != OP_RET && op != OP_ATHROW && !mt_is_switch(op) && !mt_is_return(op);
}

/* The conditional jump that is taken exactly when this one is not. */
static inline uint8_t mt_opposite(int op) {
    return (uint8_t)(op >= OP_IFNULL ? op ^ 1 : ((op - OP_IFEQ) ^ 1) + OP_IFEQ);
}

/* How a condition's left operand stands to its right one, or to 0 or null. Two objects are never LESS. */
enum { MT_LESS = 1, MT_EQUAL = 2, MT_GREATER = 4, MT_ANY_OUTCOME = 7 };
/* The outcomes on which a conditional jump is taken. */
int mt_jump_outcomes(int op);
#endif
