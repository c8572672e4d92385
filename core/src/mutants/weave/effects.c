/* What an instruction does beyond its own frame, for the proof that a loop will never end (run/endless.h).
 * Whatever is not known to be harmless changes state. */
#include "mutants/weave/method.h"

enum { ACC_VOLATILE = 0x40, ACC_NATIVE = 0x100 };
enum { READS_ANYTHING = MT_READS_TEXT | MT_READS_COLLECTION };

static const char values[] = "java/lang/String java/lang/Math java/lang/StrictMath java/lang/Character "
                             "java/lang/Integer java/lang/Long java/lang/Short java/lang/Byte java/lang/Double "
                             "java/lang/Float java/lang/Boolean java/util/Objects java/math/BigInteger";
static const char builders[] = "java/lang/StringBuilder java/lang/StringBuffer java/lang/CharSequence";
static const char writers[] = "java/lang/Appendable java/io/Writer java/io/PrintWriter java/io/StringWriter "
                              "java/io/PrintStream";
static const char collections[] = "java/util/Collection java/util/List java/util/ArrayList java/util/LinkedList "
                                  "java/util/Queue java/util/Deque java/util/ArrayDeque java/util/Set "
                                  "java/util/HashSet java/util/Map java/util/HashMap java/util/Iterator "
                                  "java/util/ListIterator";

/* A snapshot (Snapshot.java) sees all that an object of these types depends on, or says that it cannot. */
static const char holders[] =
    "java/io/InputStream java/io/FilterInputStream java/io/ByteArrayInputStream "
    "java/io/BufferedInputStream java/io/PushbackInputStream java/io/DataInputStream "
    "java/io/Reader java/io/FilterReader java/io/StringReader java/io/BufferedReader "
    "java/io/PushbackReader java/nio/ByteBuffer java/nio/CharBuffer java/util/BitSet "
    "java/util/Map$Entry java/util/concurrent/locks/Lock java/util/concurrent/locks/ReentrantLock";
static const char sinks[] = "java/io/OutputStream java/io/FilterOutputStream java/io/ByteArrayOutputStream";

/* Whether a parameter could be something that grows. */
static bool takes_objects(const char *descriptor) {
    for (const char *type = descriptor + 1; *type != ')'; type = mt_after_type(type))
        if (type[strspn(type, "[")] == 'L' && !mt_begins(type, "Ljava/lang/String;"))
            return true;
    return false;
}

/* `a + b` before Java 9: a builder that lives for one expression, and holds nothing that could have grown. */
static bool ends_a_concatenation(const mt_code *code, const mt_flow *flow, uint32_t at) {
    while (flow && flow->steps[at].operand_count && (at = flow->steps[at].operands[0]->producer) != MT_NOWHERE) {
        const mt_instruction *before = &code->instructions[at];
        if (before->op == OP_NEW)
            return at + 2 < code->count && before[2].op == OP_INVOKESPECIAL;
        if (before->op != OP_INVOKEVIRTUAL || !mt_same(before->constant->name, "append") ||
            takes_objects(before->constant->descriptor))
            return false;
    }
    return false;
}

/* A box equals only another box. */
static bool looks_at_identity(const mt_constant *method) {
    return mt_same(method->owner, "java/util/Objects") ? mt_among(method->name, "isNull nonNull requireNonNull")
                                                       : mt_same(method->name, "equals");
}

/* Of a call that is known to change something. */
static uint8_t effects_on_objects(const mt_constant *method) {
    const char *owner = method->owner, *name = method->name, *descriptor = method->descriptor;
    if (strstr(descriptor, "java/util/function/") || strstr(descriptor, "java/util/stream/") ||
        strstr(descriptor, "Comparator") || mt_among(name, "allocateDirect newCondition"))
        return MT_CHANGES_STATE;
    if (mt_among(owner, holders) || mt_among(owner, collections))
        return MT_CHANGES_OBJECTS | (takes_objects(descriptor) ? MT_READS_TEXT : 0);
    if (mt_among(owner, sinks) || mt_among(owner, writers) || mt_among(owner, builders))
        return MT_CHANGES_OBJECTS | (mt_among(name, "write flush") ? 0 : MT_READS_TEXT);
    bool copies = (mt_same(owner, "java/lang/System") && mt_same(name, "arraycopy")) ||
                  (mt_same(owner, "java/util/Arrays") && mt_among(name, "fill copyOf copyOfRange")) ||
                  (mt_among(owner, values) && mt_among(name, "getChars toChars")) || *owner == '[' ||
                  (mt_same(owner, "java/lang/Object") && mt_same(name, "<init>"));
    return copies ? MT_CHANGES_OBJECTS : MT_CHANGES_STATE;
}

static uint8_t effects_of_library_call(const mt_constant *method, bool result_is_dropped) {
    const char *owner = method->owner, *name = method->name;
    if (mt_among(owner, values) && !mt_among(name, "random getChars getBytes toChars getInteger getLong getBoolean "
                                                   "transform requireNonNullElseGet probablePrime <init>"))
        return takes_objects(method->descriptor) && !looks_at_identity(method) ? READS_ANYTHING : 0;
    if (mt_among(owner, "java/lang/Object java/lang/Comparable") && mt_among(name, "equals compareTo"))
        return READS_ANYTHING;
    if ((mt_among(owner, builders) || mt_among(owner, writers)) && mt_among(name, "append write print println"))
        return MT_ADDS_TEXT;
    if (mt_among(owner, builders) && mt_among(name, "<init> length charAt isEmpty toString subSequence"))
        return mt_same(name, "<init>") && !takes_objects(method->descriptor) ? 0 : MT_READS_TEXT;
    if (mt_among(owner, collections) && mt_among(name, "size isEmpty get contains containsKey peek hasNext"))
        return MT_READS_COLLECTION;
    if (mt_among(owner, collections) && !mt_ends(owner, "Iterator") && mt_among(name, "add addLast offer") &&
        result_is_dropped)
        return MT_ADDS_TO_COLLECTION;
    return mt_same(owner, "kotlin/jvm/internal/Intrinsics") && mt_begins(name, "check") ? 0
                                                                                        : effects_on_objects(method);
}

/* Whether a worker knows the class's static fields. */
static bool is_watched(const mt_classes *classes, const mt_class *cls) {
    return mt_find_member(cls->methods, "<clinit>", nullptr) || mt_has_unannounced_statics(classes, cls);
}

uint8_t mt_effects_of(const mt_classes *classes, const mt_instruction *instruction, const mt_instruction *next) {
    int op = instruction->op;
    if (op == OP_GETFIELD || op == OP_GETSTATIC) {
        /* A loop on a volatile field is waiting for another thread. */
        const mt_member *field = mt_find_declaration(classes, instruction->constant).member;
        const char *type = instruction->constant->descriptor;
        bool is_of_a_library = !field && (op == OP_GETSTATIC || !mt_find_unit(classes, instruction->constant->owner));
        if (is_of_a_library && type[1] && !mt_among(type, "Ljava/lang/String; Ljava/io/PrintStream;"))
            return MT_OUT_OF_SIGHT;
        if (field && field->access & ACC_VOLATILE)
            return MT_CHANGES_STATE;
        return op == OP_GETSTATIC && field && type[1] &&
                       !is_watched(classes, mt_static_owner(classes, instruction)->cls)
                   ? MT_OUT_OF_SIGHT
                   : 0;
    }
    if (op == OP_INVOKEDYNAMIC)
        return mt_begins(instruction->constant->name, "makeConcat")
                   ? (takes_objects(instruction->constant->descriptor) ? READS_ANYTHING : 0)
                   : MT_CHANGES_STATE;
    if (mt_is_call(op)) {
        /* A woven method answers for itself, through its own probes. One that takes a lock may be waiting too. */
        enum { ACC_SYNCHRONIZED = 0x20 };
        const mt_member *method = mt_find_declaration(classes, instruction->constant).member;
        if (method)
            return method->access & (MT_ACC_ABSTRACT | ACC_NATIVE | ACC_SYNCHRONIZED) ? MT_CHANGES_STATE : 0;
        return effects_of_library_call(instruction->constant,
                                       *mt_return_type(instruction->constant->descriptor) == 'V' ||
                                           (next && next->op == OP_POP));
    }
    if (op == OP_PUTFIELD)
        return mt_find_unit(classes, instruction->constant->owner) ? MT_CHANGES_OBJECTS : MT_CHANGES_STATE;
    if (op >= OP_IASTORE && op <= OP_SASTORE)
        return MT_CHANGES_OBJECTS;
    return op == OP_PUTSTATIC || op == OP_MONITORENTER || op == OP_JSR ? MT_CHANGES_STATE : 0;
}

mt_probe_effects mt_effects_at(const mt_classes *classes, const mt_code *code, const mt_flow *flow, uint32_t at) {
    const mt_instruction *instruction = &code->instructions[at];
    const mt_member *callee = mt_is_call(instruction->op) && instruction->op != OP_INVOKEDYNAMIC
                                  ? mt_find_declaration(classes, instruction->constant).member
                                  : nullptr;
    uint8_t effects = callee && callee->access & MT_ACC_ABSTRACT
                          ? MT_CALLS_ABSTRACT
                          : mt_effects_of(classes, instruction, at + 1 < code->count ? instruction + 1 : nullptr);
    return (mt_probe_effects){.effects = effects == MT_READS_TEXT && ends_a_concatenation(code, flow, at) ? 0 : effects,
                              .calls = callee != nullptr};
}
