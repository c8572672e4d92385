#include "classfile/digest.h"

#include "classfile/bytes.h"
#include "classfile/hash.h"

enum { DEEPEST_NESTING = 8 };

typedef struct {
    const mt_class *cls;
    uint64_t hash;
    bool is_opaque; /* something was not understood, so only the very same bytes are the same class */
} digester;

static void add_number(digester *self, uint64_t number) {
    self->hash = mt_hash_number(self->hash, number);
}

static void add_text(digester *self, const char *text) {
    self->hash = mt_hash_text(self->hash, text);
}

static uint64_t finish(const digester *self) {
    return self->is_opaque ? XXH3_64bits_withSeed(self->cls->bytes.data, self->cls->bytes.size, self->hash)
                           : self->hash;
}

static void add_constant(digester *self, const mt_constant *constant, int depth) {
    self->is_opaque |= depth > DEEPEST_NESTING;
    if (!constant || self->is_opaque)
        return;
    add_number(self, (uint64_t)constant->number * MT_CONST_PACKAGE + constant->tag);
    add_text(self, constant->owner);
    add_text(self, constant->name);
    add_text(self, constant->descriptor);
    if (constant->tag != MT_CONST_DYNAMIC && constant->tag != MT_CONST_CALL_SITE)
        return;
    const mt_bootstrap *bootstrap = &self->cls->bootstraps.items[constant->bootstrap];
    add_constant(self, bootstrap->method, depth + 1);
    /* Constants that are computed from one another could make this take for ever. */
    MT_EACH (argument, bootstrap->arguments) {
        self->is_opaque |= (*argument)->tag == MT_CONST_DYNAMIC && depth > 1;
        add_constant(self, *argument, depth + 1);
    }
}

static void add_fields(digester *self, mt_reader *in, const char *layout, int depth);

static void add_list(digester *self, mt_reader *in, uint32_t count, const char *layout, int depth) {
    add_number(self, count);
    for (; count > 0 && !in->ran_out && !self->is_opaque; count--)
        add_fields(self, in, layout, depth);
}

/* JVMS 4.7.20, for the targets outside code. */
static void add_type_target(digester *self, mt_reader *in) {
    static const uint8_t sizes[] = {[0x00] = 1, [0x01] = 1, [0x10] = 2, [0x11] = 2, [0x12] = 2, [0x16] = 1, [0x17] = 2};
    uint8_t target = mt_u1(in);
    self->is_opaque |= target >= sizeof sizes;
    add_number(self, (uint64_t)target << 32 | mt_read_number(in, target < sizeof sizes ? sizes[target] : 0));
    add_list(self, in, mt_u1(in), "n", 0);
}

/* A layout has c for a constant, n for two bytes, v for an annotation's value and t for a type annotation's target.
 * After [ or <, a count of two bytes or one says how often the rest of it comes. */
static void add_fields(digester *self, mt_reader *in, const char *layout, int depth) {
    self->is_opaque |= depth > DEEPEST_NESTING;
    for (; *layout && *layout != '[' && *layout != '<'; layout++) {
        if (*layout == 't') {
            add_type_target(self, in);
        } else if (*layout == 'v') {
            uint8_t tag = mt_u1(in);
            add_number(self, tag);
            add_fields(self, in, tag == '@' ? "c[cv" : tag == '[' ? "[v" : tag == 'e' ? "cc" : "c", depth + 1);
        } else if (*layout == 'c') {
            uint16_t index = mt_u2(in);
            add_constant(self, index && index < self->cls->pool_count ? &self->cls->pool[index] : nullptr, 0);
        } else {
            add_number(self, mt_u2(in));
        }
    }
    if (*layout)
        add_list(self, in, mt_read_number(in, *layout == '[' ? 2 : 1), layout + 1, depth);
}

/* nullptr if it is not known. */
static const char *layout_of(const char *attribute) {
    static const char *const layouts[][2] = {
        {"ConstantValue Signature SourceFile NestHost", "c"},
        {"Exceptions NestMembers PermittedSubclasses", "[c"},
        {"EnclosingMethod", "cc"},
        {"InnerClasses", "[cccn"},
        {"MethodParameters", "<cn"},
        {"AnnotationDefault", "v"},
        {"RuntimeVisibleAnnotations", "[c[cv"},
        {"RuntimeVisibleParameterAnnotations", "<[c[cv"},
        {"RuntimeVisibleTypeAnnotations", "[tc[cv"},
        {"Deprecated Synthetic", ""},
    };
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++)
        if (mt_among(attribute, layouts[i][0]))
            return layouts[i][1];
    return nullptr;
}

static void add_attribute(digester *self, const char *name, mt_bytes bytes) {
    if (mt_among(name, "Code BootstrapMethods SourceDebugExtension") || mt_begins(name, "RuntimeInvisible"))
        return;
    const char *layout = layout_of(name);
    mt_reader in = mt_reader_of(bytes);
    self->is_opaque |= !layout;
    add_text(self, name);
    add_fields(self, &in, layout ? layout : "", 0);
}

static void add_record_components(digester *self, mt_bytes bytes) {
    mt_reader in = mt_reader_of(bytes);
    for (int components = mt_u2(&in); components > 0 && !in.ran_out; components--) {
        add_fields(self, &in, "cc", 0);
        for (int attributes = mt_u2(&in); attributes > 0 && !in.ran_out; attributes--) {
            uint16_t index = mt_u2(&in);
            const char *name = index < self->cls->pool_count ? self->cls->pool[index].name : nullptr;
            add_attribute(self, name ? name : "", mt_read_bytes(&in, mt_u4(&in)));
        }
    }
}

static void add_attributes(digester *self, mt_attributes attributes) {
    MT_EACH (attribute, attributes) {
        if (mt_same(attribute->name, "Record"))
            add_record_components(self, attribute->bytes);
        else
            add_attribute(self, attribute->name, attribute->bytes);
    }
}

static void add_member(digester *self, const mt_member *member) {
    add_number(self, member->access);
    add_text(self, member->name);
    add_text(self, member->descriptor);
    add_attributes(self, member->attributes);
}

uint64_t mt_digest_shape(const mt_class *cls) {
    digester self = {.cls = cls};
    add_number(&self, (uint32_t)cls->version << 16 | cls->access);
    add_text(&self, cls->name);
    add_text(&self, cls->super_name);
    MT_EACH (name, cls->interfaces)
        add_text(&self, *name);
    MT_EACH (field, cls->fields)
        add_member(&self, field);
    MT_EACH (method, cls->methods)
        if ((method->access & (MT_ACC_SYNTHETIC | MT_ACC_BRIDGE)) != MT_ACC_SYNTHETIC)
            add_member(&self, method);
    add_attributes(&self, cls->attributes);
    return finish(&self);
}

uint64_t mt_digest_body(const mt_class *cls, const mt_member *method, bool with_lines) {
    const mt_code *code = method->code;
    digester self = {.cls = cls};
    add_number(&self, method->access);
    for (const mt_instruction *each = code->instructions; each < code->instructions + code->count; each++) {
        add_number(&self, (uint64_t)each->target << 32 | (uint32_t)each->local << 8 | each->op);
        if (with_lines)
            add_number(&self, each->line);
        if (!mt_is_switch(each->op))
            add_constant(&self, each->constant, 0);
        else
            MT_EACH (arm, *each->cases)
                add_number(&self, (uint64_t)(uint32_t)arm->key << 32 | arm->target);
    }
    MT_EACH (handler, code->handlers) {
        add_number(&self, (uint64_t)handler->start << 40 | (uint64_t)handler->end << 20 | handler->target);
        add_constant(&self, handler->caught, 0);
    }
    /* The message of a NullPointerException names them. */
    MT_EACH (variable, code->variables)
        add_constant(&self, variable->name, 0);
    return finish(&self);
}
