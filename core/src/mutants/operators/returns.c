/* Operators on what a method returns. */
#include "mutants/methods.h"
#include "mutants/operators/operator.h"

enum { STATIC_INTERFACE_METHODS = 52 }; /* the first class file version that may call one */

static const struct {
    const char *type, *owner, *name;
    const char *returned; /* if it is not `type` */
} empties[] = {
    {"java/util/Optional", "java/util/Optional", "empty", nullptr},
    {"java/util/OptionalInt", "java/util/OptionalInt", "empty", nullptr},
    {"java/util/OptionalLong", "java/util/OptionalLong", "empty", nullptr},
    {"java/util/OptionalDouble", "java/util/OptionalDouble", "empty", nullptr},
    {"java/util/List", "java/util/Collections", "emptyList", nullptr},
    {"java/util/Set", "java/util/Collections", "emptySet", nullptr},
    {"java/util/Map", "java/util/Collections", "emptyMap", nullptr},
    {"java/util/Collection", "java/util/Collections", "emptyList", "java/util/List"},
    {"java/lang/Iterable", "java/util/Collections", "emptyList", "java/util/List"},
    {"java/util/stream/Stream", "java/util/stream/Stream", "empty", nullptr},
    {"java/util/stream/IntStream", "java/util/stream/IntStream", "empty", nullptr},
    {"java/util/stream/LongStream", "java/util/stream/LongStream", "empty", nullptr},
    {"java/util/stream/DoubleStream", "java/util/stream/DoubleStream", "empty", nullptr},
};

static const struct {
    const char *type, *primitive;
} boxes[] = {
    {"java/lang/Boolean", "Z"}, {"java/lang/Byte", "B"}, {"java/lang/Short", "S"}, {"java/lang/Character", "C"},
    {"java/lang/Integer", "I"}, {"java/lang/Long", "J"}, {"java/lang/Float", "F"}, {"java/lang/Double", "D"},
};

static const char *primitive_of(const char *type) {
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++)
        if (mt_same(type, boxes[i].type))
            return boxes[i].primitive;
    return nullptr;
}

static void write_boxing(mt_place *place, const char *box) {
    mt_write_call(place, OP_INVOKESTATIC, false, box, "valueOf",
                  mt_format(place->arena, "(%s)L%s;", primitive_of(box), box));
}

static mt_change returning(mt_place *place, const char *value, const char *pit_mutator) {
    return (mt_change){.replacement = value,
                       .description = mt_format(place->arena, "returns %s", value),
                       .is_not_logic = mt_among(value, "null \"\""),
                       .pit_mutator = pit_mutator};
}

/* Pushes the emptiest value of the type that `descriptor` gives. */
static mt_change write_empty(mt_place *place, const char *descriptor) {
    static const char empty_mutator[] = MT_PIT("returns.EmptyObjectReturnValsMutator");
    const char *type = mt_type_of(place->arena, descriptor).name, *primitive = type ? primitive_of(type) : descriptor;
    if (primitive) {
        mt_write_zero(place, primitive);
        if (type)
            write_boxing(place, type);
        return returning(place, *primitive == 'Z' ? "false" : "0", type ? empty_mutator : nullptr);
    }
    if (mt_same(type, "java/lang/String")) {
        mt_write_string(place, "");
        return returning(place, "\"\"", empty_mutator);
    }
    for (size_t i = 0; i < sizeof empties / sizeof *empties; i++) {
        const char *owner = empties[i].owner;
        bool is_interface = mt_begins(owner, "java/util/stream/");
        if (!mt_same(type, empties[i].type) || (is_interface && place->scope->cls->version < STATIC_INTERFACE_METHODS))
            continue;
        mt_write_call(place, OP_INVOKESTATIC, is_interface, owner, empties[i].name,
                      mt_format(place->arena, "()L%s;", empties[i].returned ? empties[i].returned : type));
        return returning(place, mt_format(place->arena, "%s.%s()", strrchr(owner, '/') + 1, empties[i].name),
                         empty_mutator);
    }
    mt_write_zero(place, descriptor);
    return returning(place, "null", MT_PIT("returns.NullReturnValsMutator"));
}

/* A null Boolean counts as false. */
static mt_change write_other_boolean(mt_place *place, bool is_boxed) {
    static const char box[] = "java/lang/Boolean";
    if (is_boxed) {
        mt_write_constant(
            place, OP_GETSTATIC,
            (mt_constant){.tag = MT_CONST_FIELD, .owner = box, .name = "TRUE", .descriptor = "Ljava/lang/Boolean;"});
        mt_write_op(place, OP_SWAP);
        mt_write_call(place, OP_INVOKEVIRTUAL, false, box, "equals", "(Ljava/lang/Object;)Z");
    }
    mt_write_not(place);
    if (is_boxed)
        write_boxing(place, box);
    const mt_instruction *producer = mt_producer(place->scope, place->step->operands[0]);
    bool was_true = producer && producer->op == OP_ICONST && producer->value;
    return (mt_change){.replacement = "!",
                       .description = "returns the opposite",
                       .pit_mutator = was_true ? MT_PIT("returns.BooleanFalseReturnValsMutator")
                                               : MT_PIT("returns.BooleanTrueReturnValsMutator")};
}

/* An inline function's copies have no return to change. Nor is Kotlin's `Unit` a result. */
static bool has_own_result(const mt_scope *scope) {
    return !mt_is_kotlin_inline(scope->method) && !mt_same(mt_return_type(scope->method->descriptor), "Lkotlin/Unit;");
}

void mt_operator_return_value(mt_place *place) {
    const char *type = mt_return_type(place->scope->method->descriptor);
    if (*type == 'V' || !has_own_result(place->scope))
        return;
    mt_change change;
    if (mt_among(type, "Z Ljava/lang/Boolean;")) {
        change = write_other_boolean(place, *type != 'Z');
    } else {
        mt_write_pops(place, 1);
        change = write_empty(place, type);
    }
    mt_write(place, *place->instruction);
    mt_propose(place, change);
}

static bool is_whole_body(const mt_edit *edit) {
    const mt_code *code = edit->method->code;
    for (size_t i = 0; i < edit->code.count; i++) {
        const mt_instruction *old = &code->instructions[i], *written = &edit->code.items[i];
        if (i == code->count || old->op != written->op || old->value != written->value ||
            (written->constant && !mt_same(old->constant->name, written->constant->name)))
            return false;
    }
    return true;
}

/* Its copies need not start as it does. */
static bool is_in_inline_function(const mt_scope *scope) {
    const mt_class *outer = mt_find_class(scope->classes, scope->cls->outer_name);
    const mt_constant *named = scope->cls->outer_method;
    const mt_member *method = outer && named ? mt_find_member(outer->methods, named->name, named->descriptor) : nullptr;
    return method && mt_is_kotlin_inline(method);
}

void mt_operator_replace_body(mt_place *place) {
    const mt_scope *scope = place->scope;
    const char *type = mt_return_type(scope->method->descriptor);
    if (!has_own_result(scope) || is_in_inline_function(scope) || scope->origins[0].provenance != MT_WRITTEN_HERE)
        return;
    mt_change change = {.description = "does nothing", .pit_mutator = MT_PIT("VoidMethodCallMutator")};
    if (*type != 'V') {
        change = write_empty(place, type);
        change.description = mt_format(place->arena, "only %s", change.description);
        change.is_not_logic = false;
    }
    mt_write_op(place, *type == 'V' ? OP_RETURN : mt_typed_op(OP_IRETURN, mt_type_of(scope->arena, type)));
    place->site = (mt_site){MT_SITE_BODY, scope->method->name, .count = 1, .same_count = 1};
    if (!is_whole_body(place->next.edits.items))
        mt_propose(place, change);
}
