#include "mutants/scope.h"

bool mt_scope_of(mt_scope *out, mt_arena *arena, const mt_classes *classes, const mt_unit *unit,
                 const mt_member *method, const mt_smap *smap, mt_error *err) {
    *out = (mt_scope){.arena = arena,
                      .classes = classes,
                      .unit = unit,
                      .cls = unit->cls,
                      .method = method,
                      .code = method->code,
                      .instructions = method->code->instructions};
    if (!mt_flow_of(&out->flow, arena, unit->cls, method, err))
        return false;
    out->steps = out->flow.steps;
    mt_find_origins(out, smap);
    mt_find_conditions(out);
    mt_find_sites(out);
    return true;
}

const mt_variable *mt_variable_of(const mt_scope *scope, uint32_t at) {
    const mt_instruction *instruction = &scope->instructions[at];
    const mt_variable *variable = mt_find_variable(scope->code, instruction->local, at);
    return variable || !mt_is_store(instruction->op) ? variable
                                                     : mt_find_variable(scope->code, instruction->local, at + 1);
}

uint32_t mt_destination(const mt_scope *scope, uint32_t at) {
    enum { MOST_HOPS = 16 };
    for (int hops = 0; hops < MOST_HOPS && at < scope->code->count && scope->instructions[at].op == OP_GOTO; hops++)
        at = scope->instructions[at].target;
    return at;
}

static char letter_of_local(const mt_scope *scope, uint32_t at) {
    const mt_variable *variable = mt_variable_of(scope, at);
    if (variable)
        return *variable->descriptor->name;
    uint32_t slot = !(scope->method->access & MT_ACC_STATIC);
    for (const char *type = scope->method->descriptor + 1; *type != ')'; type = mt_after_type(type)) {
        if (slot == scope->instructions[at].local)
            return *type;
        slot += mt_slots(type);
    }
    return 0;
}

char mt_declared_letter(const mt_scope *scope, const mt_value *value) {
    const mt_instruction *producer = mt_producer(scope, value);
    while (producer && (producer->op == OP_IAND || producer->op == OP_IOR || producer->op == OP_IXOR)) {
        mt_value **operands = scope->steps[value->producer].operands;
        const mt_instruction *right = mt_producer(scope, operands[1]);
        if (right && (right->op == OP_LDC || (right->op == OP_ICONST && right->value != 0 && right->value != 1)))
            return 'I';
        producer = mt_producer(scope, value = operands[0]);
    }
    if (!producer || producer->op == OP_ICONST)
        return 0;
    switch (mt_opcodes[producer->op].operand) {
    case MT_OPERAND_CALL:
        return *mt_return_type(producer->constant->descriptor);
    case MT_OPERAND_FIELD:
        return *producer->constant->descriptor;
    case MT_OPERAND_LOCAL:
        return letter_of_local(scope, value->producer);
    default:
        break;
    }
    if (producer->op == OP_BALOAD)
        return mt_same(scope->steps[value->producer].before.stack->below->type.name, "[B") ? 'B' : 'Z';
    const char *result = strchr(mt_opcodes[producer->op].effect, '>');
    return (char)(producer->op == OP_INSTANCEOF ? 'Z' : !result ? 0 : result[1] == 'A' ? 'L' : result[1]);
}

bool mt_throws_no_branch(const mt_scope *scope, uint32_t at) {
    const mt_instruction *code = scope->instructions;
    if (code[at].op == OP_NEW)
        return mt_same(code[at].constant->name, "kotlin/NoWhenBranchMatchedException");
    /* From Kotlin 2.5 on, a function throws it. It is given the subject, which may have to be boxed. */
    for (uint32_t call = at + 1; call <= at + 2 && call < scope->code->count && code[call].op == OP_INVOKESTATIC;
         call++)
        if (mt_same(code[call].constant->owner, "kotlin/internal/ThrowNoWhenBranchMatchedExceptionKt"))
            return code[at].op == OP_ALOAD || code[at].op == OP_ILOAD;
    return false;
}
