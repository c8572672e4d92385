/* Operators on int and long arithmetic. Each long opcode follows its int one. */
#include "mutants/operators/operator.h"

static const struct {
    uint8_t op, usual; /* what `math` or `bitwise` makes of it */
    const char *does, *doing;
} operations[] = {
    {OP_IADD, OP_ISUB, "adds", "adding"},
    {OP_ISUB, OP_IADD, "subtracts", "subtracting"},
    {OP_IMUL, OP_IDIV, "multiplies", "multiplying"},
    {OP_IDIV, OP_IMUL, "divides", "dividing"},
    {OP_IREM, OP_IMUL, "takes the remainder", "taking the remainder"},
    {OP_ISHL, OP_ISHR, nullptr, nullptr},
    {OP_ISHR, OP_ISHL, nullptr, nullptr},
    {OP_IUSHR, OP_ISHL, nullptr, nullptr},
    {OP_IAND, OP_IOR, nullptr, nullptr},
    {OP_IOR, OP_IAND, nullptr, nullptr},
    {OP_IXOR, OP_IAND, nullptr, nullptr},
};

static size_t row_of(int op) {
    size_t row = 0;
    while (operations[row].op != (op & ~1))
        row++;
    return row;
}

static bool is_arithmetic(const mt_place *place) {
    return place->instruction->op <= OP_LREM;
}

static void replace_by(mt_place *place, int int_op) {
    int op = place->instruction->op;
    const char *token = mt_binary_token(int_op);
    mt_write_op(place, int_op | (op & 1));
    mt_propose(place, (mt_change){.replacement = token,
                                  .description = is_arithmetic(place) ? mt_format(place->arena, "%s instead of %s",
                                                                                  operations[row_of(int_op)].does,
                                                                                  operations[row_of(op)].doing)
                                                                      : mt_format(place->arena, "uses %s instead of %s",
                                                                                  token, place->site.original)});
}

void mt_operator_math(mt_place *place) {
    if (is_arithmetic(place))
        replace_by(place, operations[row_of(place->instruction->op)].usual);
}

/* `~x` is compiled as `x ^ -1`, so this makes it `x`. */
void mt_operator_bitwise(mt_place *place) {
    if (!is_arithmetic(place))
        replace_by(place, operations[row_of(place->instruction->op)].usual);
}

void mt_operator_arithmetic(mt_place *place) {
    size_t own = row_of(place->instruction->op);
    for (size_t row = 0; is_arithmetic(place) && operations[row].op <= OP_IREM; row++)
        if (row != own && operations[row].op != operations[own].usual)
            replace_by(place, operations[row].op);
}

void mt_operator_keep_operand(mt_place *place) {
    mt_write_pops(place, 1);
    mt_propose(place, (mt_change){.replacement = "left", .description = "keeps only the left operand"});
    if (place->instruction->op >= OP_ISHL && place->instruction->op <= OP_LUSHR)
        return;
    mt_write_drop_second(place);
    mt_propose(place, (mt_change){.replacement = "right", .description = "keeps only the right operand"});
}

void mt_operator_flip_increment(mt_place *place) {
    mt_instruction flipped = *place->instruction;
    if (flipped.value == INT16_MIN) {
        flipped.value = 1;
        mt_write(place, flipped);
        flipped.value = -INT16_MAX;
    }
    flipped.value = -flipped.value;
    mt_write(place, flipped);
    bool rose = place->instruction->value >= 0, by_one = place->site.original[1] != '=';
    mt_propose(place, (mt_change){.replacement = rose ? (by_one ? "--" : "-=") : (by_one ? "++" : "+="),
                                  .description = rose ? "counts down instead of up" : "counts up instead of down"});
}

void mt_operator_remove_negation(mt_place *place) {
    mt_propose(place, (mt_change){.description = "keeps the sign instead of reversing it"});
}
