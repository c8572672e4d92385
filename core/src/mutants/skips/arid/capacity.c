/* The initial size of something that grows. The size of an array, a buffer or a bounded queue is behaviour. */
#include "mutants/skips/skip.h"

static const char GROWING[] =
    "java/lang/StringBuilder java/lang/StringBuffer java/io/ByteArrayOutputStream java/io/CharArrayWriter "
    "java/io/StringWriter java/util/ArrayList java/util/Vector java/util/ArrayDeque java/util/PriorityQueue "
    "java/util/HashMap java/util/LinkedHashMap java/util/IdentityHashMap java/util/WeakHashMap java/util/Hashtable "
    "java/util/Properties java/util/HashSet java/util/LinkedHashSet java/util/BitSet "
    "java/util/concurrent/ConcurrentHashMap java/util/concurrent/PriorityBlockingQueue kotlin/collections/ArrayDeque";

static bool is_sink(mt_inquiry *in, uint32_t at) {
    return mt_calls(in, at, GROWING, "ensureCapacity");
}

static bool takes(mt_inquiry *in, uint32_t at, uint32_t operand) {
    const mt_constant *called = in->code[at].constant;
    if (!mt_begins(called->descriptor, "(I"))
        return false;
    char letter = *mt_operand_type(in, at, operand);
    if (letter != 'I' && letter != 'F')
        return false;
    if (mt_begins(called->owner, "com/google/common/collect/"))
        return mt_ends(called->name, "WithExpectedSize") || mt_ends(called->name, "WithCapacity");
    return mt_calls(in, at, GROWING,
                    "<init> newHashMap newLinkedHashMap newWeakHashMap newHashSet newLinkedHashSet newKeySet") ||
           (mt_begins(called->owner, "kotlin/collections/") &&
            mt_calls(in, at, nullptr, "createListBuilder createSetBuilder createMapBuilder"));
}

const mt_skip_rule mt_skip_capacity = {MT_SKIP_ARID, "capacity", "only changes an initial capacity", .is_sink = is_sink,
                                       .takes = takes};
