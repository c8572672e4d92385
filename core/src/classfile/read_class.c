/* The ClassFile structure, its members and their attributes (JVMS 4.1, 4.5 to 4.7). */
#include "classfile/parser.h"

enum { VERSION_OF_JAVA_0 = 44, DEEPEST_ANNOTATION = 256 };
static const uint32_t MAGIC = 0xCAFEBABE;

bool mt_damaged(mt_parser *parser, const mt_reader *in, const char *fault) {
    if (!parser->failed)
        mt_fail(parser->err, MT_BAD_INPUT,
                "%s is not a valid class file: %s (at byte %td). Rebuild it, or leave it out with --exclude.",
                parser->cls->path, in->ran_out ? "it is truncated" : fault, in->at - parser->cls->bytes.data);
    parser->failed = true;
    return false;
}

bool mt_intact(mt_parser *parser, const mt_reader *in) {
    return in->ran_out ? mt_damaged(parser, in, "") : !parser->failed;
}

static const char *read_text(mt_parser *parser, mt_reader *in) {
    return mt_read_constant(parser, in, MT_TAG(UTF8))->name;
}

mt_attributes mt_read_attributes(mt_parser *parser, mt_reader *in) {
    mt_attributes attributes = {0};
    for (int left = mt_u2(in); left > 0 && mt_intact(parser, in); left--) {
        const char *name = read_text(parser, in);
        MT_PUSH(parser->arena, attributes, (mt_attribute){name, mt_read_bytes(in, mt_u4(in))});
    }
    return attributes;
}

static void skip_element_values(mt_parser *parser, mt_reader *in, bool are_named, int depth) {
    if (depth > DEEPEST_ANNOTATION)
        mt_damaged(parser, in, "annotations are nested more than 256 deep");
    for (int left = mt_u2(in); left > 0 && mt_intact(parser, in); left--) {
        mt_read_bytes(in, are_named ? 2 : 0);
        uint8_t tag = mt_u1(in);
        mt_read_bytes(in, tag == 'e' ? 4 : tag == '[' ? 0 : 2);
        if (tag == '@' || tag == '[')
            skip_element_values(parser, in, tag == '@', depth + 1);
    }
}

static mt_strings read_annotations(mt_parser *parser, mt_attributes attributes) {
    mt_strings names = {0};
    MT_EACH (attribute, attributes) {
        if (!mt_same(attribute->name, "RuntimeVisibleAnnotations") &&
            !mt_same(attribute->name, "RuntimeInvisibleAnnotations"))
            continue;
        mt_reader in = mt_reader_of(attribute->bytes);
        for (int left = mt_u2(&in); left > 0 && mt_intact(parser, &in); left--) {
            const char *name = mt_type_of(parser->arena, read_text(parser, &in)).name;
            if (name)
                MT_PUSH(parser->arena, names, name);
            skip_element_values(parser, &in, true, 0);
        }
    }
    return names;
}

static mt_members read_members(mt_parser *parser, mt_reader *in, bool are_methods) {
    mt_members members = {0};
    for (int left = mt_u2(in); left > 0 && mt_intact(parser, in); left--) {
        mt_member member = {.access = mt_u2(in)};
        member.name = read_text(parser, in);
        member.descriptor = read_text(parser, in);
        if (!(are_methods ? mt_is_method_descriptor : mt_is_field_descriptor)(member.descriptor))
            mt_damaged(parser, in, "a descriptor is malformed");
        member.attributes = mt_read_attributes(parser, in);
        member.annotations = read_annotations(parser, member.attributes);
        if (mt_find_attribute(member.attributes, "Synthetic"))
            member.access |= MT_ACC_SYNTHETIC;
        const mt_attribute *code = are_methods ? mt_find_attribute(member.attributes, "Code") : nullptr;
        if (code && mt_intact(parser, in))
            mt_read_code(parser, &member, code->bytes);
        MT_PUSH(parser->arena, members, member);
    }
    return members;
}

static void read_bootstrap_methods(mt_parser *parser, mt_reader *in) {
    for (int left = mt_u2(in); left > 0 && mt_intact(parser, in); left--) {
        mt_bootstrap bootstrap = {.method = mt_read_constant(parser, in, MT_TAG(HANDLE))};
        for (int arguments = mt_u2(in); arguments > 0 && mt_intact(parser, in); arguments--)
            MT_PUSH(parser->arena, bootstrap.arguments, mt_read_constant(parser, in, MT_LOADABLE));
        MT_PUSH(parser->arena, parser->cls->bootstraps, bootstrap);
    }
}

static void read_inner_classes(mt_parser *parser, mt_reader *in) {
    for (int left = mt_u2(in); left > 0 && mt_intact(parser, in); left--) {
        const mt_constant *inner = mt_read_constant(parser, in, MT_TAG(CLASS));
        const mt_constant *outer = mt_read_optional_constant(parser, in, MT_TAG(CLASS));
        mt_u4(in);
        if (outer && mt_same(inner->name, parser->cls->name))
            parser->cls->outer_name = outer->name;
    }
}

static void read_class_attribute(mt_parser *parser, const mt_attribute *attribute) {
    mt_class *cls = parser->cls;
    mt_reader in = mt_reader_of(attribute->bytes);
    if (mt_same(attribute->name, "SourceFile")) {
        cls->source_file = read_text(parser, &in);
    } else if (mt_same(attribute->name, "BootstrapMethods")) {
        read_bootstrap_methods(parser, &in);
    } else if (mt_same(attribute->name, "InnerClasses")) {
        read_inner_classes(parser, &in);
    } else if (mt_same(attribute->name, "EnclosingMethod")) {
        cls->outer_name = mt_read_constant(parser, &in, MT_TAG(CLASS))->name;
        cls->outer_method = mt_read_optional_constant(parser, &in, MT_TAG(NAME_AND_TYPE));
    } else if (mt_same(attribute->name, "Module") && cls->access & MT_ACC_MODULE) {
        cls->module_name = mt_read_constant(parser, &in, MT_TAG(MODULE))->name;
    }
    mt_intact(parser, &in);
}

static bool read_header(mt_parser *parser, mt_reader *in) {
    mt_class *cls = parser->cls;
    if (mt_u4(in) != MAGIC)
        return mt_damaged(parser, in, "it does not start like one");
    cls->version = mt_u4(in) & 0xFFFF;
    if (cls->version > VERSION_OF_JAVA_0 + MT_NEWEST_JAVA)
        return mt_fail(parser->err, MT_UNSUPPORTED,
                       "%s targets Java %d, newer than this version can read. Upgrade, or compile with --release %d.",
                       cls->path, cls->version - VERSION_OF_JAVA_0, MT_NEWEST_JAVA);
    return mt_intact(parser, in);
}

static bool read_class_file(mt_parser *parser) {
    mt_class *cls = parser->cls;
    mt_reader in = mt_reader_of(cls->bytes);
    if (!read_header(parser, &in) || !mt_read_constant_pool(parser, &in))
        return false;

    cls->access = mt_u2(&in);
    cls->name = mt_read_constant(parser, &in, MT_TAG(CLASS))->name;
    const mt_constant *parent = mt_read_optional_constant(parser, &in, MT_TAG(CLASS));
    cls->super_name = parent ? parent->name : nullptr;
    for (int left = mt_u2(&in); left > 0 && mt_intact(parser, &in); left--)
        MT_PUSH(parser->arena, cls->interfaces, mt_read_constant(parser, &in, MT_TAG(CLASS))->name);
    cls->fields = read_members(parser, &in, false);
    cls->methods = read_members(parser, &in, true);
    cls->attributes = mt_read_attributes(parser, &in);
    cls->annotations = read_annotations(parser, cls->attributes);
    MT_EACH (attribute, cls->attributes)
        read_class_attribute(parser, attribute);

    for (uint32_t index = 1; index < cls->pool_count; index++)
        if ((MT_TAG(DYNAMIC) | MT_TAG(CALL_SITE)) >> cls->pool[index].tag & 1 &&
            cls->pool[index].bootstrap >= cls->bootstraps.count)
            mt_damaged(parser, &in, "a bootstrap method is missing");
    if (in.at != in.end)
        mt_damaged(parser, &in, "bytes follow its end");
    return mt_intact(parser, &in);
}

bool mt_class_read(const mt_class **out, mt_arena *arena, mt_bytes bytes, const char *path, mt_error *err) {
    mt_class *cls = MT_NEW(arena, mt_class, 1);
    *cls = (mt_class){.path = path, .bytes = bytes};
    mt_parser parser = {.arena = arena, .scratch = mt_arena_new(), .cls = cls, .err = err};
    *out = read_class_file(&parser) ? cls : nullptr;
    mt_arena_free(parser.scratch);
    return *out != nullptr;
}
