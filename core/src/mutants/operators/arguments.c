/* Operators on the arguments of a call. Arguments are numbered from 0, and all are still evaluated in order. */
#include "mutants/operators/operator.h"

enum { MOST_ARGUMENTS = 255 };

typedef struct {
    uint32_t count;
    const char *declared[MOST_ARGUMENTS]; /* each starts at its place in the descriptor */
    const mt_stack *passed[MOST_ARGUMENTS];
} arguments;

/* False where the compiler, and not the source, chose the arguments. */
static bool read_arguments(arguments *out, const mt_place *place) {
    const mt_constant *called = place->instruction->constant;
    const mt_class *owner = mt_find_class(place->scope->classes, called->owner);
    bool is_local_class = *called->name == '<' && owner && mt_find_attribute(owner->attributes, "EnclosingMethod");
    if (is_local_class || strchr(called->name, '$') || strstr(called->descriptor, "DefaultConstructorMarker;)") ||
        mt_is_concatenation(place))
        return false;
    out->count = 0;
    for (const char *type = called->descriptor + 1; *type != ')'; type = mt_after_type(type))
        out->declared[out->count++] = type;
    const mt_stack *node = place->step->before.stack;
    for (uint32_t i = out->count; i-- > 0; node = node->below)
        out->passed[i] = node;
    return out->count > 0;
}

static mt_instruction spare(const mt_place *place, const arguments *all, int int_op, uint32_t argument) {
    return mt_local_instruction(int_op, all->passed[argument]->type, place->scope->code->max_locals + 2 * argument);
}

/* Moves the arguments from `first` on to spare locals. */
static void put_aside(mt_place *place, const arguments *all, uint32_t first) {
    for (uint32_t i = all->count; i-- > first;)
        mt_write(place, spare(place, all, OP_ISTORE, i));
}

static void propose(mt_place *place, const char *replacement, bool is_logic, const char *change) {
    mt_propose(place, (mt_change){.replacement = replacement,
                                  .description = mt_format(place->arena, "%s of %s", change, mt_called_name(place)),
                                  .is_not_logic = !is_logic});
}

/* Parameters of type Object may be generic, as in put(key, value), so there the values must be of one type too. */
static bool are_of_one_type(const arguments *all, uint32_t left, uint32_t right) {
    const char *type = all->declared[left];
    return strncmp(type, all->declared[right], mt_after_type(type) - type) == 0 &&
           (!mt_begins(type, "Ljava/lang/Object;") || mt_same_type(all->passed[left]->type, all->passed[right]->type));
}

void mt_operator_swap_arguments(mt_place *place) {
    arguments all;
    if (!read_arguments(&all, place))
        return;
    for (uint32_t right = all.count; right-- > 1;)
        for (uint32_t left = right; left-- > 0;) {
            if (!are_of_one_type(&all, left, right))
                continue;
            put_aside(place, &all, left);
            for (uint32_t i = left; i < all.count; i++)
                mt_write(place, spare(place, &all, OP_ILOAD, i == left ? right : i == right ? left : i));
            mt_write(place, *place->instruction);
            propose(place, mt_format(place->arena, "%u,%u", left, right), true,
                    mt_format(place->scope->arena, "swaps arguments %u and %u", left + 1, right + 1));
            return;
        }
}

/* How many elements the array of a call like f(a, b, c) has; 0 if the argument is no such array. */
static int32_t vararg_count(const mt_place *place, const arguments *all) {
    const mt_value *array = all->passed[all->count - 1]->value;
    const mt_instruction *made = mt_producer(place->scope, array);
    const mt_member *declared = mt_called_member(place);
    if (*all->declared[all->count - 1] != '[' || !all->passed[all->count - 1]->type.name || !made ||
        (made->op != OP_ANEWARRAY && made->op != OP_NEWARRAY) || (declared && !(declared->access & MT_ACC_VARARGS)) ||
        array->producer == 0)
        return 0;
    return made[-1].op == OP_ICONST && made[-1].value > 0 && made[1].op == OP_DUP ? made[-1].value : 0;
}

static bool is_written_object(const mt_place *place, const arguments *all, uint32_t i) {
    const mt_instruction *made = mt_producer(place->scope, all->passed[i]->value);
    bool is_varargs = i + 1 == all->count && made && (made->op == OP_ANEWARRAY || made->op == OP_NEWARRAY);
    return all->passed[i]->type.tag == MT_TYPE_OBJECT && !is_varargs &&
           !mt_begins(all->declared[i], "Lkotlin/coroutines/Continuation;");
}

void mt_operator_null_argument(mt_place *place) {
    arguments all;
    if (!read_arguments(&all, place))
        return;
    for (uint32_t nulled = all.count; nulled-- > 0;) {
        if (!is_written_object(place, &all, nulled))
            continue;
        put_aside(place, &all, nulled + 1);
        mt_write_op(place, OP_POP);
        mt_write_op(place, OP_ACONST_NULL);
        for (uint32_t i = nulled + 1; i < all.count; i++)
            mt_write(place, spare(place, &all, OP_ILOAD, i));
        mt_write(place, *place->instruction);
        propose(place, mt_format(place->arena, "%u", nulled), false,
                mt_format(place->scope->arena, "passes null as argument %u", nulled + 1));
        return;
    }
}

static bool has_overload(const mt_place *place, const mt_constant *shorter, uint32_t count) {
    static const struct {
        const char *owners, *names;
        uint32_t count;
    } known[] = {
        {"java/lang/String", "toUpperCase toLowerCase getBytes", 1},
        {"java/lang/String", "substring indexOf lastIndexOf startsWith split", 2},
        {"java/lang/StringBuilder java/lang/StringBuffer", "substring indexOf lastIndexOf", 2},
        {"java/lang/Integer java/lang/Long", "parseInt parseLong valueOf toString", 2},
        {"java/math/BigDecimal", "add subtract multiply divide setScale", 2},
    };
    const mt_member *called = mt_called_member(place);
    if (called) {
        enum {
            SAME_CALL =
                MT_ACC_PUBLIC | MT_ACC_PROTECTED | MT_ACC_PRIVATE | MT_ACC_STATIC | MT_ACC_SYNTHETIC | MT_ACC_ABSTRACT
        };
        const mt_class *owner = mt_find_class(place->scope->classes, shorter->owner);
        const mt_member *other = mt_find_member(owner->methods, shorter->name, shorter->descriptor);
        return other && other != place->scope->method && !((other->access ^ called->access) & SAME_CALL);
    }
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (count == known[i].count && mt_among(shorter->owner, known[i].owners) &&
            mt_among(shorter->name, known[i].names))
            return true;
    return false;
}

void mt_operator_omit_argument(mt_place *place) {
    arguments all;
    if (!read_arguments(&all, place))
        return;
    mt_constant shorter = *place->instruction->constant;
    const char *last = all.declared[all.count - 1];
    shorter.descriptor = mt_format(place->scope->arena, "%.*s%s", (int)(last - shorter.descriptor), shorter.descriptor,
                                   mt_after_type(last));
    if (!has_overload(place, &shorter, all.count))
        return;
    shorter.descriptor = mt_strdup(place->arena, shorter.descriptor);
    mt_write_pops(place, 1);
    mt_write_constant(place, place->instruction->op, shorter);
    propose(place, "", false, "leaves out the last argument");
}

void mt_operator_drop_vararg(mt_place *place) {
    arguments all;
    int32_t count = read_arguments(&all, place) ? vararg_count(place, &all) : 0;
    if (count == 0)
        return;
    const char *array = mt_strdup(place->arena, all.passed[all.count - 1]->type.name);
    bool holds_objects = strlen(array) > 2;
    const char *copied = holds_objects ? "[Ljava/lang/Object;" : array;
    mt_write(place, (mt_instruction){.op = OP_ICONST, .value = count - 1});
    mt_write_call(place, OP_INVOKESTATIC, false, "java/util/Arrays", "copyOf",
                  mt_format(place->arena, "(%sI)%s", copied, copied));
    if (holds_objects)
        mt_write_constant(place, OP_CHECKCAST, (mt_constant){.tag = MT_CONST_CLASS, .name = array});
    mt_write(place, *place->instruction);
    propose(place, "", false, "leaves out the last argument");
}
