#include "classfile/opcodes.h"

const mt_opcode mt_opcodes[256] = {
#define OPCODE(name, code, operand, effect) [code] = {#name, MT_OPERAND_##operand, effect},
#include "classfile/opcodes.def"
#undef OPCODE
};

int mt_jump_outcomes(int op) {
    static const int in_opcode_order[] = {MT_EQUAL,   MT_LESS | MT_GREATER, MT_LESS, MT_EQUAL | MT_GREATER,
                                          MT_GREATER, MT_LESS | MT_EQUAL};
    return in_opcode_order[(op - (op >= OP_IFNULL ? OP_IFNULL : OP_IFEQ)) % 6];
}
