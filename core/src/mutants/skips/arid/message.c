/* The text of an exception. What one of the project's own exceptions also keeps in a field is more than text. */
#include "mutants/skips/analysis/feeds.h"
#include "mutants/skips/skip.h"

/* Their first string is data that callers read back. */
static const char WITHOUT_TEXT[] =
    "java/net/URISyntaxException java/nio/file/InvalidPathException java/lang/TypeNotPresentException "
    "java/nio/file/FileSystemException java/nio/file/NoSuchFileException java/nio/file/AccessDeniedException "
    "java/nio/file/FileAlreadyExistsException java/nio/file/NotDirectoryException java/io/InvalidClassException "
    "java/nio/charset/UnsupportedCharsetException java/nio/charset/IllegalCharsetNameException";

/* Checks that take what they check, then a message and its arguments. */
static const struct {
    const char *owners, *names;
} checks[] = {
    {"java/util/Objects", "requireNonNull"},
    {"com/google/common/base/Preconditions com/google/common/base/Verify",
     "checkArgument checkState checkNotNull verify verifyNotNull"},
    {"org/apache/commons/lang3/Validate", "isTrue validState notNull notEmpty notBlank noNullElements"},
    {"org/springframework/util/Assert", "isTrue state notNull isNull notEmpty hasText hasLength noNullElements"},
};

static bool is_first_string(const mt_inquiry *in, uint32_t at, uint32_t operand) {
    const mt_constant *called = in->code[at].constant;
    return strstr(called->descriptor, "Ljava/lang/String;") == mt_operand_type(in, at, operand) ||
           mt_same(called->owner, "java/lang/AssertionError");
}

static bool only_becomes_text(mt_inquiry *constructor, uint32_t operand) {
    uint32_t slot = 1;
    const char *type = constructor->scope->method->descriptor + 1;
    for (; --operand; type = mt_after_type(type))
        slot += mt_slots(type);
    bool is_used = false;
    for (uint32_t at = 0; at < constructor->count; at++) {
        if (!mt_is_load(constructor->code[at].op) || constructor->code[at].local != slot)
            continue;
        if (mt_only_feeds(constructor, at, MT_RULE_INDEX_message))
            is_used = true;
        else if (!mt_calls(constructor, mt_taker(constructor, at), "kotlin/jvm/internal/Intrinsics", nullptr))
            return false;
    }
    return is_used;
}

static bool takes(mt_inquiry *in, uint32_t at, uint32_t operand) {
    const mt_constant *called = in->code[at].constant;
    if (!operand)
        return false;
    if (*called->name != '<') {
        for (size_t i = 0; i < sizeof checks / sizeof *checks; i++)
            if (mt_calls(in, at, checks[i].owners, checks[i].names))
                return true;
        return false;
    }
    if (!mt_is_throwable(in->scope->classes, called->owner))
        return false;
    const char *owner;
    const mt_member *own = mt_resolve(in->scope->classes, called, &owner);
    if (own) {
        mt_inquiry *constructor = mt_inquire_further(in, mt_find_unit(in->scope->classes, owner), own);
        return constructor && only_becomes_text(constructor, operand);
    }
    return !mt_among(owner, WITHOUT_TEXT) && is_first_string(in, at, operand) &&
           !mt_begins(mt_operand_type(in, at, operand), "Ljava/lang/Throwable;");
}

const mt_skip_rule mt_skip_message = {MT_SKIP_ARID, "message", "only changes the text of an exception", .takes = takes};
