/* Operators that turn one library call into another, or leave it out. */
#include "mutants/operators/operator.h"

#define STRING "java/lang/String"
#define EXACT_STREAMS "java/util/stream/Stream java/util/stream/IntStream java/util/stream/LongStream"
#define STREAMS EXACT_STREAMS " java/util/stream/DoubleStream"
#define MATH "java/lang/Math java/lang/StrictMath"
#define LISTS                                                                                                          \
    "java/util/List java/util/ArrayList java/util/LinkedList java/util/Vector java/util/Stack "                        \
    "java/util/concurrent/CopyOnWriteArrayList"
#define PREDICATES                                                                                                     \
    "java/util/function/Predicate java/util/function/BiPredicate java/util/function/IntPredicate "                     \
    "java/util/function/LongPredicate java/util/function/DoublePredicate"
#define OPTIONALS "java/util/Optional java/util/OptionalInt java/util/OptionalLong java/util/OptionalDouble"
#define BIG_NUMBERS "java/math/BigDecimal java/math/BigInteger"
#define KOTLIN_STRINGS "kotlin/text/StringsKt"
#define KOTLIN_COLLECTIONS "kotlin/collections/CollectionsKt"

/* `owners` and `names` are separated by spaces. `parameters` starts the descriptor. */
static bool calls(const mt_place *place, const char *owners, const char *names, const char *parameters) {
    const mt_constant *called = place->instruction->constant;
    return mt_among(called->name, names) && mt_among(called->owner, owners) &&
           mt_begins(called->descriptor, parameters);
}

static void call_instead(mt_place *place, const char *name) {
    mt_constant other = *place->instruction->constant;
    other.name = name;
    mt_write_constant(place, place->instruction->op, other);
    int length = (int)strcspn(name, "$");
    mt_propose(place, (mt_change){.replacement = mt_copy(place->arena, name, length),
                                  .description = mt_format(place->arena, "calls %.*s instead of %s", length, name,
                                                           place->site.original)});
}

/* Both methods exist in each owner, with the same descriptor. */
static void swap(mt_place *place, const char *owners, const char *one, const char *other, const char *parameters) {
    if (calls(place, owners, one, parameters))
        call_instead(place, other);
    else if (calls(place, owners, other, parameters))
        call_instead(place, one);
}

/* What is left is the receiver, or a static method's first argument. */
static void leave_out(mt_place *place) {
    mt_write_pops(place, place->step->operand_count - 1);
    mt_propose(place, (mt_change){.description = mt_format(place->arena, "leaves out %s", mt_called_name(place))});
}

void mt_operator_swap_string(mt_place *place) {
    swap(place, STRING, "startsWith", "endsWith", "(Ljava/lang/String;)");
    swap(place, STRING " java/lang/Character", "toUpperCase", "toLowerCase", "(");
    swap(place, STRING, "stripLeading", "stripTrailing", "(");
    swap(place, KOTLIN_STRINGS, "startsWith$default", "endsWith$default", "(Ljava/lang/String;Ljava/lang/String;Z");
    swap(place, KOTLIN_STRINGS, "startsWith$default", "endsWith$default", "(Ljava/lang/CharSequence;CZ");
}

void mt_operator_swap_math(mt_place *place) {
    swap(place, MATH " java/lang/Integer", "min", "max", "(II)");
    swap(place, MATH " java/lang/Long", "min", "max", "(JJ)");
    swap(place, EXACT_STREAMS " java/util/Collections", "min", "max", "(");
}

void mt_operator_remove_stream_stage(mt_place *place) {
    if (calls(place, STREAMS, "filter distinct sorted limit skip takeWhile dropWhile", "("))
        leave_out(place);
}

void mt_operator_swap_match(mt_place *place) {
    static const char *const circle[] = {"anyMatch", "allMatch", "noneMatch", "anyMatch"};
    for (int i = 0; i < 3; i++)
        if (calls(place, STREAMS, circle[i], "("))
            call_instead(place, circle[i + 1]);
}

void mt_operator_swap_index_of(mt_place *place) {
    if (mt_parameter_count(place->instruction->constant->descriptor) <= 2)
        swap(place, STRING " java/lang/StringBuilder java/lang/StringBuffer " LISTS, "indexOf", "lastIndexOf", "(");
    swap(place, KOTLIN_STRINGS, "indexOf$default", "lastIndexOf$default", "(");
}

void mt_operator_swap_ends(mt_place *place) {
    static const char *const ends[][2] = {
        {"getFirst", "getLast"},
        {"peekFirst", "peekLast"},
        {"pollFirst", "pollLast"},
        {"removeFirst", "removeLast"},
        {"addFirst", "addLast"},
        {"offerFirst", "offerLast"},
        {"firstKey", "lastKey"},
        {"firstEntry", "lastEntry"},
        {"pollFirstEntry", "pollLastEntry"},
        {"first", "last"},
        {"firstElement", "lastElement"},
    };
    const char *owner = place->instruction->constant->owner;
    bool is_collection = mt_begins(owner, "java/util/") && !strchr(owner, '$');
    for (size_t i = 0; is_collection && i < sizeof ends / sizeof *ends; i++)
        swap(place, owner, ends[i][0], ends[i][1], "(");
    swap(place, KOTLIN_COLLECTIONS, "first", "last", "(");
    swap(place, KOTLIN_COLLECTIONS, "firstOrNull", "lastOrNull", "(");
}

static bool is_only_tested_for_zero(const mt_place *place) {
    mt_indexes consumers = place->step->result->consumers;
    int op = consumers.count == 1 ? place->scope->instructions[consumers.items[0]].op : OP_NOP;
    return op == OP_IFEQ || op == OP_IFNE;
}

void mt_operator_reverse_ordering(mt_place *place) {
    static const char comparator[] = "java/util/Comparator";
    const mt_constant *called = place->instruction->constant;
    swap(place, comparator, "naturalOrder", "reverseOrder", "()");
    if (calls(place, comparator, "reversed", "()"))
        leave_out(place);
    if (calls(place, comparator, "comparing comparingInt comparingLong comparingDouble", "(")) {
        mt_write(place, *place->instruction);
        mt_write_call(place, OP_INVOKEINTERFACE, true, comparator, "reversed", "()Ljava/util/Comparator;");
        mt_propose(place, (mt_change){.replacement = "reversed", .description = "orders the other way round"});
    } else if (mt_among(called->name, "compareTo compareToIgnoreCase") && place->step->operand_count == 2 &&
               mt_ends(called->descriptor, ";)I") && !is_only_tested_for_zero(place)) {
        mt_write(place, *place->instruction);
        mt_write_op(place, OP_INEG);
        mt_propose(place, (mt_change){.replacement = "-", .description = "orders the other way round"});
    }
}

/* Math's methods take two ints, two longs, or a long and an int. */
static void compute_instead(mt_place *place, int int_op, const char *description) {
    const char *descriptor = place->instruction->constant->descriptor;
    bool is_long = descriptor[1] == 'J';
    if (mt_begins(descriptor, "(JI"))
        mt_write_op(place, OP_I2L);
    if (place->step->operand_count == 1 && int_op != OP_INEG)
        mt_write(place, is_long ? (mt_instruction){.op = OP_LCONST_1} : (mt_instruction){.op = OP_ICONST, .value = 1});
    mt_write_op(place, int_op + is_long);
    if (is_long && mt_ends(descriptor, "I"))
        mt_write_op(place, OP_L2I);
    mt_propose(place, (mt_change){.replacement = int_op == OP_INEG ? "-" : mt_binary_token(int_op),
                                  .description = description});
}

void mt_operator_unchecked_arithmetic(mt_place *place) {
    static const char description[] = "overflows silently instead of throwing";
    static const struct {
        const char *names;
        int op;
    } exact[] = {{"addExact incrementExact", OP_IADD},
                 {"subtractExact decrementExact", OP_ISUB},
                 {"multiplyExact", OP_IMUL},
                 {"negateExact", OP_INEG}};
    for (size_t i = 0; i < sizeof exact / sizeof *exact; i++)
        if (calls(place, MATH, exact[i].names, "("))
            compute_instead(place, exact[i].op, description);
    if (calls(place, MATH, "toIntExact", "(J)")) {
        mt_write_op(place, OP_L2I);
        mt_propose(place, (mt_change){.replacement = "(int)", .description = description});
    }
}

void mt_operator_plain_division(mt_place *place) {
    if (calls(place, MATH, "floorDiv ceilDiv", "("))
        compute_instead(place, OP_IDIV, "rounds towards zero");
    else if (calls(place, MATH, "floorMod ceilMod", "("))
        compute_instead(place, OP_IREM, "takes the sign of the dividend");
}

void mt_operator_predicate(mt_place *place) {
    swap(place, PREDICATES, "and", "or", "(");
    if (calls(place, PREDICATES, "negate", "()") || calls(place, PREDICATES, "not", "(L"))
        leave_out(place);
}

void mt_operator_optional(mt_place *place) {
    const char *owner = place->instruction->constant->owner;
    if (calls(place, OPTIONALS, "of ofNullable", "(")) {
        mt_write_pops(place, 1);
        mt_write_call(place, OP_INVOKESTATIC, false, owner, "empty", mt_format(place->arena, "()L%s;", owner));
        mt_propose(place, (mt_change){.replacement = "empty", .description = "makes an empty Optional"});
    } else if (calls(place, OPTIONALS, "isPresent isEmpty", "()")) {
        mt_write(place, *place->instruction); /* Java 8 has no isEmpty */
        mt_write_not(place);
        mt_propose(place, (mt_change){.replacement = mt_same(place->site.original, "isEmpty") ? "isPresent" : "isEmpty",
                                      .description = "takes a present value for absent, and the reverse"});
    } else if (calls(place, OPTIONALS, "filter", "(L")) {
        leave_out(place);
    } else if (calls(place, OPTIONALS, "orElse", "(") && place->step->operand_count == 2) {
        mt_write_drop_second(place);
        mt_propose(place, (mt_change){.replacement = "argument", .description = "always takes the fallback"});
    }
}

void mt_operator_big_number(mt_place *place) {
    const char *descriptor = place->instruction->constant->descriptor;
    swap(place, BIG_NUMBERS, "add", "subtract", "(Ljava/math/");
    if (mt_parameter_count(descriptor) == 1 || strstr(descriptor, ";Ljava/math/MathContext;)"))
        swap(place, BIG_NUMBERS, "multiply", "divide", "(Ljava/math/");
}

/* A generic method may return another type than its erasure shows, and only the project's can be looked at. */
static bool keeps_its_type(const mt_place *place) {
    const mt_constant *called = place->instruction->constant;
    const mt_member *declared = mt_called_member(place);
    if (declared)
        return !mt_find_attribute(declared->attributes, "Signature") && !(declared->access & MT_ACC_SYNTHETIC);
    if (place->instruction->op == OP_INVOKESTATIC)
        return mt_among(called->owner, MATH) && !mt_ends(called->name, "Exact");
    return !mt_among(called->name, "toString intern") && !mt_is_concatenation(place) &&
           (mt_begins(called->owner, "java/time/") ||
            mt_among(called->owner, STRING " " BIG_NUMBERS " java/lang/StringBuilder java/lang/StringBuffer "
                                           "java/nio/file/Path java/io/File java/net/URI java/util/StringJoiner"));
}

void mt_operator_omit_call(mt_place *place) {
    const mt_constant *called = place->instruction->constant;
    const char *returned = mt_return_type(called->descriptor);
    if (!place->step->result || mt_result_is_discarded(place))
        return;
    bool returns_its_operand =
        place->instruction->op == OP_INVOKESTATIC
            ? mt_same(called->descriptor, mt_format(place->scope->arena, "(%s)%s", returned, returned))
            : mt_same(mt_type_of(place->scope->arena, returned).name, called->owner);
    if (returns_its_operand && keeps_its_type(place))
        leave_out(place);
}
