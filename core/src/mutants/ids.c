#include "mutants/ids.h"

#include "classfile/hash.h"
#include "mutants/methods.h"
#include "mutants/operators/operator.h"

enum { DEEPEST_NESTING = 32 };
static const uint64_t BASE = 0x9E3779B97F4A7C15;

/* Without the digits that follow a '$' or '-'. */
static uint64_t hash_name(uint64_t hash, const char *name) {
    for (size_t length; name && *name; name += length + strspn(name + length, "0123456789")) {
        length = strcspn(name, "$-");
        length += name[length] != 0;
        hash = XXH3_64bits_withSeed(name, length, hash);
    }
    return hash;
}

static uint64_t hash_constant(uint64_t hash, const mt_constant *constant) {
    if (constant->tag == MT_CONST_STRING)
        return mt_hash_text(hash, constant->name);
    if (constant->tag == MT_CONST_HANDLE && mt_is_lambda(&(mt_member){.name = constant->name}))
        return hash;
    hash = hash_name(hash_name(hash, constant->owner), constant->name);
    return mt_hash_number(hash_name(hash, constant->descriptor), constant->number);
}

static uint64_t hash_instruction(const mt_class *cls, uint64_t hash, const mt_instruction *instruction) {
    if (mt_target_count(instruction))
        return mt_hash_number(hash, mt_is_switch(instruction->op) ? OP_LOOKUPSWITCH : instruction->op);
    hash = mt_hash_number(hash, (uint64_t)(uint32_t)instruction->value << 8 | instruction->op);
    if (instruction->op == OP_INVOKEDYNAMIC)
        MT_EACH (argument, cls->bootstraps.items[instruction->constant->bootstrap].arguments)
            hash = hash_constant(hash, *argument);
    return instruction->constant ? hash_constant(hash, instruction->constant) : hash;
}

static uint64_t hash_in_method(const mt_scope *scope, uint32_t at) {
    const mt_instruction *instruction = &scope->instructions[at];
    uint64_t hash = hash_instruction(scope->cls, 0, instruction);
    if (mt_opcodes[instruction->op].operand != MT_OPERAND_LOCAL && instruction->op != OP_IINC)
        return hash;
    const mt_variable *variable = mt_variable_of(scope, at);
    if (variable)
        return hash_name(hash, variable->name->name);
    return instruction->local < scope->code->entry.local_count ? mt_hash_number(hash, instruction->local) : hash;
}

/* A lambda counts as part of the method that it is written in. */
static uint64_t hash_method(uint64_t hash, const mt_class *cls, const mt_member *method) {
    if (!method)
        return hash;
    hash = mt_hash_number(hash, mt_is_lambda(method));
    method = mt_written_in(cls, method);
    if (mt_is_lambda(method))
        return hash_name(hash, method->name);
    return hash_name(mt_hash_text(hash, method->name), *method->name == '<' ? nullptr : method->descriptor);
}

/* An anonymous or local class is known by what it extends and where it is written. */
static uint64_t hash_class(const mt_classes *classes, const mt_class *cls, int depth) {
    const mt_class *outer = mt_find_class(classes, cls->outer_name);
    if (!outer || depth > DEEPEST_NESTING || !mt_begins(cls->name, outer->name))
        return mt_hash_text(0, cls->name);
    uint64_t hash = hash_name(hash_class(classes, outer, depth + 1), cls->name + strlen(outer->name));
    if (!mt_find_attribute(cls->attributes, "EnclosingMethod"))
        return hash;
    hash = hash_name(hash_name(hash, cls->super_name), cls->interfaces.count ? cls->interfaces.items[0] : nullptr);
    const mt_constant *method = cls->outer_method;
    return hash_method(hash, outer,
                       method ? mt_find_member(outer->methods, method->name, method->descriptor) : nullptr);
}

mt_fingerprints mt_fingerprints_of(const mt_scope *scope) {
    uint32_t count = scope->code->count;
    mt_fingerprints prints = {scope, hash_method(hash_class(scope->classes, scope->cls, 0), scope->cls, scope->method),
                              MT_NEW(scope->arena, uint64_t, count + 1), MT_NEW(scope->arena, uint64_t, count + 1)};
    prints.powers[0] = 1;
    for (uint32_t at = 0; at < count; at++) {
        prints.prefixes[at + 1] = prints.prefixes[at] * BASE + hash_in_method(scope, at);
        prints.powers[at + 1] = prints.powers[at] * BASE;
    }
    return prints;
}

static uint64_t hash_run(const mt_fingerprints *prints, uint32_t first, uint32_t last) {
    return prints->prefixes[last + 1] - prints->prefixes[first] * prints->powers[last + 1 - first];
}

uint64_t mt_hash_change(const mt_scope *scope, const mt_candidate *candidate) {
    const mt_site *site = &candidate->mutant.site;
    uint64_t hash = mt_hash_text(0, candidate->proposer->name);
    if (site->kind != MT_SITE_BODY)
        hash = hash_instruction(scope->cls, hash, &scope->instructions[candidate->at]);
    MT_EACH (edit, candidate->edits)
        MT_EACH (instruction, edit->code)
            hash = hash_instruction(scope->cls, hash, instruction);
    /* A condition's tokens rest on a guess, and its code says all. */
    bool is_guessed = site->kind == MT_SITE_CONDITION || site->kind == MT_SITE_CONNECTOR;
    return is_guessed ? hash : mt_hash_text(hash, site->replacement);
}

/* An arm's number and keys change when another is added, so it is known by the code that it starts with. */
static uint64_t hash_removed_arm(const mt_fingerprints *prints, const mt_candidate *candidate) {
    const mt_scope *scope = prints->scope;
    const mt_cases *old = scope->instructions[candidate->at].cases, *edited = candidate->edits.items->code.items->cases;
    size_t i = 0;
    while (old->items[i].target == edited->items[i].target)
        i++;
    uint32_t first = old->items[i].target, last = first;
    while (last + 1 < scope->code->count && !scope->steps[last + 1].is_target &&
           (last == first || scope->steps[last + 1].before.stack))
        last++;
    return mt_hash_number(mt_hash_text(0, candidate->proposer->name), hash_run(prints, first, last));
}

uint64_t mt_hash_candidate(const mt_fingerprints *prints, const mt_candidate *candidate) {
    const mt_scope *scope = prints->scope;
    const mt_step *step = &scope->steps[candidate->at];
    uint64_t hash = mt_hash_number(prints->method, candidate->mutant.site.kind == MT_SITE_SWITCH
                                                       ? hash_removed_arm(prints, candidate)
                                                       : mt_hash_change(scope, candidate));
    if (candidate->mutant.site.kind == MT_SITE_BODY)
        return hash;
    const mt_condition *connector =
        candidate->mutant.site.kind == MT_SITE_CONNECTOR ? mt_connector_after(scope, candidate->at) : nullptr;
    hash = mt_hash_number(hash, hash_run(prints, step->start, connector ? connector->last : candidate->at));

    /* Where its value goes tells `a = x + 1` from `b = x + 1`. A bare constant takes that whole expression. */
    const mt_value *value = step->result;
    while (value && !value->consumers.count && value->joined)
        value = value->joined;
    if (!value || !value->consumers.count)
        return hash;
    uint32_t consumer = value->consumers.items[0];
    return mt_hash_number(hash,
                          hash_run(prints, step->operand_count ? consumer : scope->steps[consumer].start, consumer));
}
