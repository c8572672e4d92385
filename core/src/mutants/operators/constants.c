/* Operators on literals. Code has one instruction for 1, true and '\1'; what takes the value tells them apart. */
#include "mutants/operators/operator.h"

#include <inttypes.h>

static char letter_of_parameter(const mt_step *step, const char *descriptor, size_t operand) {
    const char *type = descriptor + 1;
    for (size_t i = step->operand_count - mt_parameter_count(descriptor); i < operand; i++)
        type = mt_after_type(type);
    return *type;
}

static char letter_of_element(const mt_step *step) {
    const char *array = step->before.stack->below->below->type.name;
    return (char)(array && *array == '[' ? array[1] : 0);
}

/* `{a, b}` and f(a, b) are compiled to a new array of size 2 and stores at 0 and 1, none of which is in the source. */
static bool is_array_plumbing(const mt_scope *scope, uint32_t constant, uint32_t consumer, size_t operand) {
    const mt_instruction *taker = &scope->instructions[consumer];
    if (taker->op >= OP_IASTORE && taker->op <= OP_SASTORE)
        return operand == 1 && constant > 0 && scope->instructions[constant - 1].op == OP_DUP;
    if (taker->op != OP_ANEWARRAY && taker->op != OP_NEWARRAY)
        return false;
    return scope->instructions[constant].value == 0 || (taker[1].op == OP_DUP && taker[2].op == OP_ICONST);
}

/* The first letter of the descriptor that a constant is used as; 0 if that is not known, or no one wrote it. */
static char letter_in_use(const mt_scope *scope, uint32_t at) {
    const mt_value *value = scope->steps[at].result;
    while (!value->consumers.count && value->joined)
        value = value->joined;
    if (!value->consumers.count)
        return 0;
    uint32_t consumer = value->consumers.items[0];
    const mt_instruction *taker = &scope->instructions[consumer];
    const mt_step *step = &scope->steps[consumer];
    size_t operand = 0;
    while (step->operands[operand] != value)
        operand++;
    if (is_array_plumbing(scope, at, consumer, operand))
        return 0;
    if (mt_opcodes[taker->op].operand == MT_OPERAND_CALL)
        return (char)(mt_ends(taker->constant->name, "$default") && operand + 2 == step->operand_count
                          ? 0
                          : letter_of_parameter(step, taker->constant->descriptor, operand));
    if (mt_opcodes[taker->op].operand == MT_OPERAND_FIELD)
        return *taker->constant->descriptor;
    if (mt_is_return(taker->op))
        return *mt_return_type(scope->method->descriptor);
    if (mt_is_store(taker->op)) {
        const mt_variable *variable = mt_variable_of(scope, consumer);
        return (char)(variable && *variable->name->name != '$' ? *variable->descriptor->name : 0);
    }
    if (taker->op >= OP_BASTORE && taker->op <= OP_SASTORE && operand == 2)
        return letter_of_element(step);
    if (taker->op == OP_IFEQ || taker->op == OP_IFNE || taker->op == OP_POP)
        return 0;
    bool may_be_boolean = taker->op == OP_IF_ICMPEQ || taker->op == OP_IF_ICMPNE || taker->op == OP_IAND ||
                          taker->op == OP_IOR || taker->op == OP_IXOR;
    if (may_be_boolean && mt_declared_letter(scope, step->operands[1 - operand]) == 'Z')
        return 'Z';
    return 'I';
}

static bool is_written_number(const mt_place *place, int64_t value, bool is_long, int64_t *largest) {
    char letter = letter_in_use(place->scope, place->at);
    bool is_complement = value == -1 && (place->instruction[1].op == OP_IXOR || place->instruction[1].op == OP_LXOR);
    *largest = is_long         ? INT64_MAX
               : letter == 'B' ? INT8_MAX
               : letter == 'S' ? INT16_MAX
               : letter == 'C' ? UINT16_MAX
                               : INT32_MAX;
    bool is_plain_local = !place->scope->code->variables.count && mt_is_store(place->instruction[1].op);
    return letter != 'Z' && !is_complement && (letter || (is_plain_local && (is_long || value < 0 || value > 1)));
}

/* `x > 0` and `i += 5` hold their constant in the instruction itself. */
static void write_number(mt_place *place, int64_t value, bool is_long) {
    mt_instruction old = *place->instruction;
    if (old.op == OP_IINC) {
        old.value = (int32_t)(old.value < 0 ? -value : value);
        mt_write(place, old);
    } else if (is_long) {
        mt_write_constant(place, OP_LDC, (mt_constant){.tag = MT_CONST_LONG, .number = value});
    } else {
        mt_write(place, (mt_instruction){.op = OP_ICONST, .value = (int32_t)value});
    }
    if (mt_is_condition(old.op))
        mt_write(place, (mt_instruction){.op = old.op + (OP_IF_ICMPEQ - OP_IFEQ), .target = old.target});
}

static bool compares_with_zero(const mt_place *place) {
    int op = place->instruction->op;
    if (op < OP_IFEQ || op > OP_IFLE || mt_tests_boolean(place->scope, place->at))
        return false;
    const mt_instruction *producer = mt_producer(place->scope, place->step->operands[0]);
    return !producer || producer->op < OP_LCMP || producer->op > OP_DCMPG;
}

void mt_operator_constant(mt_place *place) {
    const mt_instruction *old = place->instruction;
    int64_t value = 0, largest = INT16_MAX;
    bool is_long =
        old->op == OP_LCONST_0 || old->op == OP_LCONST_1 || (old->op == OP_LDC && old->constant->tag == MT_CONST_LONG);
    if (mt_pushes_integer(old, &value)) {
        if (!is_written_number(place, value, is_long, &largest))
            return;
    } else if (compares_with_zero(place) || (old->op == OP_IINC && place->site.original[1] == '=')) {
        value = old->op != OP_IINC ? 0 : old->value < 0 ? -old->value : old->value;
        place->site = (mt_site){.kind = MT_SITE_CONSTANT, .original = mt_format(place->arena, "%" PRId64, value)};
    } else {
        return;
    }
    for (int to_zero = value >= largest; to_zero <= (value != 0 && value != -1); to_zero++) {
        int64_t other = to_zero ? 0 : value + 1;
        const char *text = mt_format(place->arena, "%" PRId64, other);
        write_number(place, other, is_long);
        mt_propose(place,
                   (mt_change){.replacement = text,
                               .description = mt_format(place->arena, "uses %s instead of %" PRId64, text, value)});
    }
}

/* The value of `a < b` is made by a jump to one of two constants. */
static bool is_value_of_condition(const mt_place *place) {
    const mt_instruction *code = place->scope->instructions;
    for (uint32_t first = place->at < 2 ? place->at : place->at - 2; first <= place->at; first += 2)
        if (first + 2 < place->scope->code->count && code[first].op == OP_ICONST && code[first + 1].op == OP_GOTO &&
            code[first + 2].op == OP_ICONST)
            return true;
    return false;
}

/* A constant that is returned at once is left to return-value. */
void mt_operator_boolean_constant(mt_place *place) {
    const mt_instruction *old = place->instruction;
    if (old->op != OP_ICONST || old[1].op == OP_IRETURN || letter_in_use(place->scope, place->at) != 'Z' ||
        is_value_of_condition(place))
        return;
    mt_write(place, (mt_instruction){.op = OP_ICONST, .value = !old->value});
    mt_propose(place,
               (mt_change){.replacement = old->value ? "false" : "true",
                           .description = old->value ? "uses false instead of true" : "uses true instead of false"});
}

void mt_operator_string_constant(mt_place *place) {
    const char *text = mt_pushed_string(place->instruction);
    if (text)
        mt_propose_string(place, *text ? "" : "mutant", *text ? "uses an empty text" : "uses a text that is not empty");
}
