/* The source token that each instruction stands for, and its rank on its line. */
#include "classfile/hash.h"
#include "classfile/table.h"
#include "mutants/methods.h"
#include "mutants/scope.h"

#include <inttypes.h>

const char *mt_binary_token(int op) {
    static const char *const arithmetic[] = {"+", "-", "*", "/", "%"}, *const bits[] = {"<<", ">>", ">>>",
                                                                                        "&",  "|",  "^"};
    if (op >= OP_IADD && op <= OP_LREM && (op - OP_IADD) % 4 < 2)
        return arithmetic[(op - OP_IADD) / 4];
    return op >= OP_ISHL && op <= OP_LXOR ? bits[(op - OP_ISHL) / 2] : nullptr;
}

static const char *condition_token(const mt_scope *scope, uint32_t at) {
    int holds = mt_true_outcomes(scope, at);
    if (scope->instructions[at].op >= OP_IFNULL)
        return holds == MT_EQUAL ? "== null" : "!= null";
    return !mt_tests_boolean(scope, at) ? mt_relation(holds) : holds == MT_EQUAL ? "!" : "";
}

static mt_site site(mt_site_kind kind, const char *original) {
    return (mt_site){.kind = kind, .original = original};
}

/* Older compilers reach another class's private member through an accessor, which is a call only if it makes one. */
static mt_site site_of_call(const mt_scope *scope, const mt_constant *called) {
    if (mt_begins(called->owner, "kotlin/jvm/functions/") && mt_is_kotlin_inline(scope->method))
        return site(MT_SITE_NONE, ""); /* its copies have the lambda's code in place of this call */
    const mt_class *owner = mt_begins(called->name, "access$") ? mt_find_class(scope->classes, called->owner) : nullptr;
    const mt_member *accessor = owner ? mt_find_member(owner->methods, called->name, called->descriptor) : nullptr;
    if (accessor && accessor->code && accessor->code->count > 1) {
        const mt_instruction *last = &accessor->code->instructions[accessor->code->count - 2];
        if (!mt_is_call(last->op))
            return site(MT_SITE_NONE, "");
        called = last->constant;
    }
    size_t length = strlen(called->name) - (mt_ends(called->name, "$default") ? strlen("$default") : 0);
    return site(MT_SITE_CALL, called->name[length] ? mt_copy(scope->arena, called->name, length) : called->name);
}

static mt_site site_at(const mt_scope *scope, uint32_t at) {
    const mt_instruction *instruction = &scope->instructions[at];
    int op = instruction->op, step = instruction->value;
    int64_t number;
    if (mt_is_condition(op))
        return site(MT_SITE_CONDITION, condition_token(scope, at));
    if (mt_binary_token(op))
        return site(MT_SITE_BINARY, mt_binary_token(op));
    if (op == OP_INEG || op == OP_LNEG)
        return site(MT_SITE_NEGATION, "-");
    if (op == OP_IINC)
        return site(MT_SITE_INCREMENT, step == 1 ? "++" : step == -1 ? "--" : step < 0 ? "-=" : "+=");
    if (mt_is_return(op) && op != OP_RETURN)
        return site(MT_SITE_RETURN, "return");
    if (mt_is_call(op))
        return site_of_call(scope, instruction->constant);
    if (mt_is_store(op)) {
        const mt_variable *variable = mt_variable_of(scope, at);
        return site(MT_SITE_STORE, variable ? variable->name->name : "");
    }
    if (op == OP_PUTFIELD || op == OP_PUTSTATIC)
        return site(MT_SITE_FIELD_WRITE, instruction->constant->name);
    if (mt_pushes_integer(instruction, &number))
        return site(MT_SITE_CONSTANT, mt_format(scope->arena, "%" PRId64, number));
    if (mt_pushed_string(instruction))
        return site(MT_SITE_CONSTANT, mt_format(scope->arena, "\"%s", mt_pushed_string(instruction)));
    return op == OP_ATHROW    ? site(MT_SITE_THROW, "throw")
           : mt_is_switch(op) ? site(MT_SITE_SWITCH, "switch")
                              : site(MT_SITE_NONE, "");
}

/* Counts one more if `adds`, and returns the count before that. */
static uint32_t count_up(mt_table *tallies, uint64_t key, bool adds) {
    return (mt_slot_of(tallies, key)->number += adds) - adds;
}

/* Copies are not counted. The first pass gives the ordinals, the second the totals. */
static void rank(mt_scope *scope, mt_table *tallies, bool is_first_pass) {
    for (uint32_t at = 0; at < scope->code->count; at++) {
        mt_site *each = &scope->sites[at];
        const mt_origin *origin = &scope->origins[at];
        if (!each->kind || origin->first_copy != at)
            continue;
        uint64_t key = mt_hash_number(origin->line, each->kind << 2 | origin->provenance);
        *(is_first_pass ? &each->ordinal : &each->count) = count_up(tallies, key, is_first_pass);
        *(is_first_pass ? &each->same_ordinal : &each->same_count) =
            count_up(tallies, mt_hash_text(key, each->original), is_first_pass);
    }
}

void mt_find_sites(mt_scope *scope) {
    scope->sites = MT_NEW(scope->arena, mt_site, scope->code->count);
    for (uint32_t at = 0; at < scope->code->count; at++)
        scope->sites[at] = scope->steps[at].is_reached ? site_at(scope, at) : site(MT_SITE_NONE, "");
    mt_table tallies = {.arena = scope->arena};
    rank(scope, &tallies, true);
    rank(scope, &tallies, false);
}
