/* The constant pool (JVMS 4.4). */
#include "classfile/parser.h"

const mt_constant *mt_constant_at(mt_parser *parser, const mt_reader *in, uint32_t index, uint32_t tags) {
    static const mt_constant stand_in = {.name = "", .owner = "", .descriptor = ""};
    if (index < parser->cls->pool_count && tags >> parser->cls->pool[index].tag & 1)
        return &parser->cls->pool[index];
    mt_damaged(parser, in, "a constant is missing or of the wrong kind");
    return &stand_in;
}

const mt_constant *mt_read_constant(mt_parser *parser, mt_reader *in, uint32_t tags) {
    return mt_constant_at(parser, in, mt_u2(in), tags);
}

const mt_constant *mt_read_optional_constant(mt_parser *parser, mt_reader *in, uint32_t tags) {
    uint16_t index = mt_u2(in);
    return index ? mt_constant_at(parser, in, index, tags) : nullptr;
}

/* Until they are followed, an entry's references wait in `number`: the first in the high half. */
static bool read_cp_info(mt_parser *parser, mt_reader *in, mt_constant *constant) {
    switch (constant->tag = mt_u1(in)) {
    case MT_CONST_UTF8: {
        mt_bytes text = mt_read_bytes(in, mt_u2(in));
        constant->name = mt_copy(parser->arena, text.data, text.size);
        return strlen(constant->name) == text.size || mt_damaged(parser, in, "a text holds a zero byte");
    }
    case MT_CONST_LONG:
    case MT_CONST_DOUBLE: {
        uint64_t high = mt_u4(in);
        constant->number = (int64_t)(high << 32 | mt_u4(in));
        return true;
    }
    case MT_CONST_INTEGER:
    case MT_CONST_FLOAT:
    case MT_CONST_FIELD:
    case MT_CONST_METHOD:
    case MT_CONST_INTERFACE_METHOD:
    case MT_CONST_NAME_AND_TYPE:
    case MT_CONST_DYNAMIC:
    case MT_CONST_CALL_SITE:
        constant->number = (int32_t)mt_u4(in);
        return true;
    case MT_CONST_HANDLE:
        constant->number = mt_read_number(in, 3);
        return true;
    case MT_CONST_CLASS:
    case MT_CONST_STRING:
    case MT_CONST_METHOD_TYPE:
    case MT_CONST_MODULE:
    case MT_CONST_PACKAGE:
        constant->number = mt_u2(in);
        return true;
    default:
        return mt_damaged(parser, in, "a constant is of no known kind");
    }
}

enum {
    TEXTS = MT_TAG(CLASS) | MT_TAG(STRING) | MT_TAG(METHOD_TYPE) | MT_TAG(MODULE) | MT_TAG(PACKAGE),
    MEMBERS = MT_TAG(FIELD) | MT_TAG(METHOD) | MT_TAG(INTERFACE_METHOD),
    COMPUTED = MT_TAG(DYNAMIC) | MT_TAG(CALL_SITE),
};

static void follow_references(mt_parser *parser, const mt_reader *in, mt_constant *constant) {
    uint32_t tag = 1u << constant->tag, first = (uint32_t)constant->number >> 16, last = constant->number & 0xFFFF;
    constant->number = 0;
    if (tag & TEXTS) {
        constant->name = mt_constant_at(parser, in, last, MT_TAG(UTF8))->name;
        return;
    }
    if (tag == MT_TAG(NAME_AND_TYPE)) {
        constant->name = mt_constant_at(parser, in, first, MT_TAG(UTF8))->name;
        constant->descriptor = mt_constant_at(parser, in, last, MT_TAG(UTF8))->name;
        return;
    }
    const mt_constant *named =
        mt_constant_at(parser, in, last, tag == MT_TAG(HANDLE) ? MEMBERS : MT_TAG(NAME_AND_TYPE));
    constant->name = named->name;
    constant->descriptor = named->descriptor;
    constant->owner = tag & MEMBERS ? mt_constant_at(parser, in, first, MT_TAG(CLASS))->name : named->owner;
    constant->bootstrap = tag & COMPUTED ? first : 0;
    bool is_value = tag & (MT_TAG(FIELD) | MT_TAG(DYNAMIC));
    if (tag != MT_TAG(HANDLE) && !(is_value ? mt_is_field_descriptor : mt_is_method_descriptor)(named->descriptor))
        mt_damaged(parser, in, "a descriptor is malformed");
}

bool mt_read_constant_pool(mt_parser *parser, mt_reader *in) {
    mt_class *cls = parser->cls;
    cls->pool_count = mt_u2(in);
    cls->pool = MT_NEW(parser->arena, mt_constant, cls->pool_count);
    for (uint32_t index = 1; index < cls->pool_count; index++) {
        mt_constant *constant = &cls->pool[index];
        constant->index = index;
        if (!read_cp_info(parser, in, constant) || !mt_intact(parser, in))
            return false;
        index += constant->tag == MT_CONST_LONG || constant->tag == MT_CONST_DOUBLE;
    }
    cls->pool_end = in->at - cls->bytes.data;

    /* Each round refers only to the rounds before it. */
    static const uint32_t rounds[] = {TEXTS | MT_TAG(NAME_AND_TYPE), MEMBERS | COMPUTED, MT_TAG(HANDLE)};
    for (size_t round = 0; round < sizeof rounds / sizeof *rounds; round++)
        for (uint32_t index = 1; index < cls->pool_count && !parser->failed; index++)
            if (rounds[round] >> cls->pool[index].tag & 1)
                follow_references(parser, in, &cls->pool[index]);
    return mt_intact(parser, in);
}
