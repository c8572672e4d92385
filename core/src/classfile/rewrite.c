#include "classfile/rewrite.h"

#include "classfile/hash.h"

enum { POOL_COUNT_OFFSET = 8, POOL_OFFSET = 10 };

static uint64_t key_of(const mt_constant *constant) {
    uint64_t hash = mt_hash_text(mt_hash_number(constant->tag, constant->number), constant->name);
    return mt_hash_text(mt_hash_text(hash, constant->owner), constant->descriptor);
}

mt_rewrite mt_rewrite_begin(mt_arena *arena, const mt_class *cls) {
    mt_rewrite rewrite = {
        .arena = arena, .cls = cls, .added.arena = arena, .known.arena = arena, .pool_count = cls->pool_count};
    rewrite.codes = MT_NEW(arena, mt_bytes, cls->methods.count);
    /* Frames name many of the pool's classes. Any other constant may as well be there twice, while there is room. */
    for (uint32_t index = 1; index < cls->pool_count; index++)
        if (cls->pool[index].tag == MT_CONST_CLASS ||
            (cls->pool_count > MT_CROWDED_POOL && cls->pool[index].tag == MT_CONST_UTF8))
            mt_slot_of(&rewrite.known, key_of(&cls->pool[index]))->number = index;
    return rewrite;
}

uint16_t mt_intern_text(mt_rewrite *rewrite, mt_constant_tag tag, const char *text) {
    return mt_intern(rewrite, &(mt_constant){.tag = tag, .name = text});
}

/* What follows the tag, as a number of `*size` bytes. Adds the constants that it refers to. */
static uint64_t contents_of(mt_rewrite *rewrite, const mt_constant *constant, size_t *size) {
    uint32_t first;
    *size = 4;
    switch (constant->tag) {
    case MT_CONST_UTF8:
        *size = 2;
        return constant->name ? strlen(constant->name) : 0;
    case MT_CONST_CLASS:
    case MT_CONST_STRING:
        *size = 2;
        return mt_intern_text(rewrite, MT_CONST_UTF8, constant->name);
    case MT_CONST_NAME_AND_TYPE:
        first = mt_intern_text(rewrite, MT_CONST_UTF8, constant->name);
        return first << 16 | mt_intern_text(rewrite, MT_CONST_UTF8, constant->descriptor);
    case MT_CONST_FIELD:
    case MT_CONST_METHOD:
    case MT_CONST_INTERFACE_METHOD:
        first = mt_intern_text(rewrite, MT_CONST_CLASS, constant->owner);
        return first << 16 | mt_intern(rewrite, &(mt_constant){.tag = MT_CONST_NAME_AND_TYPE,
                                                               .name = constant->name,
                                                               .descriptor = constant->descriptor});
    default:
        *size = constant->tag == MT_CONST_LONG || constant->tag == MT_CONST_DOUBLE ? 8 : 4;
        return constant->number;
    }
}

uint16_t mt_intern(mt_rewrite *rewrite, const mt_constant *constant) {
    if (constant->index)
        return constant->index;
    uint64_t key = key_of(constant);
    uint32_t known = mt_slot_of(&rewrite->known, key)->number;
    if (known)
        return known;

    size_t size;
    uint64_t contents = contents_of(rewrite, constant, &size);
    uint32_t index = rewrite->pool_count, slots = size == 8 ? 2 : 1;
    if (rewrite->refused_constant || index + slots > UINT16_MAX || (size == 2 && contents > UINT16_MAX)) {
        rewrite->refused_constant = true;
        return 0;
    }
    mt_put1(&rewrite->added, constant->tag);
    while (size-- > 0)
        mt_put1(&rewrite->added, contents >> 8 * size);
    if (constant->tag == MT_CONST_UTF8)
        mt_put_bytes(&rewrite->added, constant->name, contents);
    rewrite->pool_count += slots;
    return mt_slot_of(&rewrite->known, key)->number = index;
}

mt_bytes mt_rewrite_end(mt_rewrite *rewrite) {
    const mt_class *cls = rewrite->cls;
    mt_buffer out = {.arena = rewrite->arena, .capacity = cls->bytes.size + rewrite->added.size};
    for (size_t i = 0; i < cls->methods.count; i++)
        out.capacity += rewrite->codes[i].size;
    out.data = mt_alloc(out.arena, out.capacity);

    mt_put_bytes(&out, cls->bytes.data, POOL_COUNT_OFFSET);
    mt_put2(&out, rewrite->pool_count);
    mt_put_bytes(&out, cls->bytes.data + POOL_OFFSET, cls->pool_end - POOL_OFFSET);
    mt_put_bytes(&out, rewrite->added.data, rewrite->added.size);
    const uint8_t *rest = cls->bytes.data + cls->pool_end;
    for (size_t i = 0; i < cls->methods.count; i++) {
        if (!rewrite->codes[i].size)
            continue;
        mt_bytes old = cls->methods.items[i].code->attribute;
        mt_put_bytes(&out, rest, old.data - rest);
        mt_put_bytes(&out, rewrite->codes[i].data, rewrite->codes[i].size);
        rest = old.data + old.size;
    }
    mt_put_bytes(&out, rest, cls->bytes.data + cls->bytes.size - rest);

    return (mt_bytes){out.data, out.size};
}
