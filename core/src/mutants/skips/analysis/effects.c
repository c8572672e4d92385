#include "mutants/skips/analysis/effects.h"

#include "mutants/skips/analysis/logging.h"

/* Classes whose every method with a result only computes it, but for the methods named. */
static const struct {
    const char *owners, *except;
} values[] = {
    {"java/lang/String java/lang/CharSequence java/lang/Character java/lang/Boolean java/lang/Number java/lang/Enum "
     "java/lang/Math java/lang/StrictMath java/math/BigDecimal java/math/BigInteger java/util/Arrays java/util/Objects "
     "java/util/Optional java/util/concurrent/TimeUnit java/text/MessageFormat java/util/HexFormat",
     "random requireNonNull orElseThrow checkIndex checkFromToIndex checkFromIndexSize"},
    {"java/lang/Byte java/lang/Short java/lang/Integer java/lang/Long java/lang/Float java/lang/Double", "decode"},
    {"kotlin/coroutines/jvm/internal/Boxing kotlin/ranges/RangesKt kotlin/text/StringsKt", "append clear"},
};

static const char QUERY_NAMES[] =
    "size length name ordinal toString equals contains containsKey charAt indexOf substring keySet values entrySet "
    "stream iterator of copyOf listOf joinToString joinToString$default first last firstOrNull lastOrNull "
    "mapCapacity collectionSizeOrDefault currentThread currentTimeMillis nanoTime lineSeparator identityHashCode";

static bool is_named_as_query(const char *owner, const char *name) {
    if (mt_same(name, "get"))
        return mt_ends(owner, "List") || mt_ends(owner, "Map") || mt_begins(owner, "java/util/concurrent/atomic/");
    if (mt_begins(name, "get"))
        return !mt_begins(name, "getAnd") && !mt_begins(name, "getOrCreate") && !mt_ends(owner, "Buffer");
    return mt_begins(name, "is") || mt_begins(name, "has") || mt_among(name, QUERY_NAMES);
}

/* A parser is also called to see whether it throws. */
static bool is_library_query(const char *owner, const mt_constant *called) {
    const char *name = called->name;
    if (mt_same(owner, "kotlin/jvm/internal/Intrinsics"))
        return !mt_begins(name, "throw");
    if (*mt_return_type(called->descriptor) == 'V' || mt_begins(name, "parse") ||
        (mt_same(name, "valueOf") && mt_begins(called->descriptor, "(Ljava/lang/String;")))
        return false;
    mt_log_role role = mt_log_role_of(owner, called);
    if (role != MT_NOT_LOGGING)
        return role != MT_LOG_WRITE;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (mt_among(owner, values[i].owners))
            return !mt_among(name, values[i].except);
    return mt_begins(owner, "java/time/") || mt_begins(owner, "java/util/stream/") || is_named_as_query(owner, name);
}

bool mt_only_changes_receiver(const mt_constant *called) {
    const char *owner = called->owner, *name = called->name;
    if (mt_among(owner, "java/lang/StringBuilder java/lang/StringBuffer java/util/StringJoiner"))
        return !mt_same(name, "getChars");
    if (mt_same(owner, "java/util/Iterator"))
        return mt_same(name, "next");
    if (mt_same(name, "<init>") &&
        (mt_among(owner, "java/lang/String java/lang/Throwable java/lang/Exception java/lang/RuntimeException "
                         "java/util/Date java/math/BigDecimal") ||
         mt_begins(owner, "org/apache/logging/log4j/message/")))
        return true;
    return mt_among(owner,
                    "java/util/Collection java/util/List java/util/ArrayList java/util/LinkedList java/util/Set "
                    "java/util/HashSet java/util/LinkedHashSet java/util/TreeSet java/util/Map java/util/HashMap "
                    "java/util/LinkedHashMap java/util/TreeMap") &&
           mt_among(name, "<init> add addAll put putAll");
}

bool mt_makes_object(const mt_instruction *instruction) {
    int op = instruction->op;
    if (op == OP_NEW)
        return mt_only_changes_receiver(&(mt_constant){.owner = instruction->constant->name, .name = "<init>"});
    return op == OP_NEWARRAY || op == OP_ANEWARRAY ||
           (mt_is_call(op) && mt_same(instruction->constant->name, "iterator") &&
            mt_among(instruction->constant->owner, "java/lang/Iterable java/util/Collection java/util/List "
                                                   "java/util/ArrayList java/util/Set"));
}

typedef struct {
    const mt_classes *classes;
    int budget; /* instructions that may still be read */
} reading;

static bool is_query(reading *self, const mt_class *cls, const mt_instruction *call);

enum { ARRAY = 1, BUILDER = 2, COLLECTION = 4 };

static unsigned containers_in(const char *descriptor) {
    return (strchr(descriptor, '[') ? ARRAY : 0) | (strstr(descriptor, "Ljava/util/") ? COLLECTION : 0) |
           (strstr(descriptor, "Ljava/lang/StringBu") || strstr(descriptor, "Ljava/util/StringJoiner") ? BUILDER : 0);
}

static unsigned container_changed_by(const mt_instruction *each) {
    if (!mt_is_call(each->op))
        return each->op >= OP_IASTORE && each->op <= OP_SASTORE ? ARRAY : 0;
    if (!mt_only_changes_receiver(each->constant))
        return 0;
    return strstr(each->constant->owner, "String") ? BUILDER : COLLECTION;
}

/* It may change a container that it made, if no other of that sort has come in. */
static bool has_no_effect(reading *self, const mt_class *cls, const mt_member *method) {
    unsigned from_outside = containers_in(method->descriptor);
    bool has_own_object = false;
    for (uint32_t at = 0; at < method->code->count; at++) {
        const mt_instruction *each = &method->code->instructions[at];
        int op = each->op;
        unsigned changed = container_changed_by(each);
        if (--self->budget < 0 || op == OP_PUTFIELD || op == OP_PUTSTATIC || op == OP_ATHROW)
            return false;
        has_own_object |= mt_makes_object(each);
        if (op == OP_GETFIELD || op == OP_GETSTATIC) {
            from_outside |= containers_in(each->constant->descriptor);
        } else if (changed) {
            if (!has_own_object ||
                (changed & from_outside && !mt_among(each->constant ? each->constant->name : "", "<init> next")))
                return false;
        } else if (mt_opcodes[op].operand == MT_OPERAND_CALL) {
            if (!is_query(self, cls, each))
                return false;
            from_outside |= containers_in(mt_return_type(each->constant->descriptor));
        }
    }
    return true;
}

static bool is_query_method(reading *self, const mt_constant *called) {
    const char *owner;
    const mt_member *method = mt_resolve(self->classes, called, &owner);
    if (!method || !method->code)
        return is_library_query(owner, called);
    return *mt_return_type(called->descriptor) != 'V' &&
           has_no_effect(self, mt_find_class(self->classes, owner), method);
}

static bool is_query(reading *self, const mt_class *cls, const mt_instruction *call) {
    if (call->op != OP_INVOKEDYNAMIC)
        return is_query_method(self, call->constant);
    MT_EACH (argument, cls->bootstraps.items[call->constant->bootstrap].arguments)
        if ((*argument)->tag == MT_CONST_HANDLE && *(*argument)->descriptor == '(' && !is_query_method(self, *argument))
            return false;
    return true;
}

bool mt_is_query(const mt_classes *classes, const mt_class *cls, const mt_instruction *call) {
    enum { MOST_INSTRUCTIONS = 400 };
    return is_query(&(reading){classes, MOST_INSTRUCTIONS}, cls, call);
}
