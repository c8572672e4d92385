/* Questions about a class that has been read. */
#include "classfile/classfile.h"

const mt_attribute *mt_find_attribute(mt_attributes attributes, const char *name) {
    MT_EACH (attribute, attributes)
        if (mt_same(attribute->name, name))
            return attribute;
    return nullptr;
}

const mt_member *mt_find_member(mt_members members, const char *name, const char *descriptor) {
    MT_EACH (member, members)
        if (mt_same(member->name, name) && (!descriptor || mt_same(member->descriptor, descriptor)))
            return member;
    return nullptr;
}

const mt_variable *mt_find_variable(const mt_code *code, uint32_t slot, uint32_t at) {
    MT_EACH (variable, code->variables)
        if (variable->slot == slot && variable->start <= at && at < variable->end)
            return variable;
    return nullptr;
}

bool mt_has_annotation(mt_strings annotations, const char *simple_name) {
    MT_EACH (name, annotations) {
        if (!mt_ends(*name, simple_name))
            continue;
        size_t start = strlen(*name) - strlen(simple_name);
        if (start == 0 || strchr("/$", (*name)[start - 1]))
            return true;
    }
    return false;
}

bool mt_is_kotlin(const mt_class *cls) {
    MT_EACH (name, cls->annotations)
        if (mt_same(*name, "kotlin/Metadata"))
            return true;
    return false;
}

/* ecj starts the pool with the class and its superclass; javac, with what the first method uses. */
bool mt_is_from_ecj(const mt_class *cls) {
    return cls->pool_count > 3 && cls->pool[1].tag == MT_CONST_CLASS && cls->pool[1].name == cls->name &&
           cls->pool[3].tag == MT_CONST_CLASS && cls->pool[3].name == cls->super_name;
}

bool mt_pushes_integer(const mt_instruction *instruction, int64_t *value) {
    int op = instruction->op, tag = op == OP_LDC ? instruction->constant->tag : 0;
    if (op == OP_ICONST)
        *value = instruction->value;
    else if (op == OP_LCONST_0 || op == OP_LCONST_1)
        *value = op - OP_LCONST_0;
    else if (tag == MT_CONST_INTEGER || tag == MT_CONST_LONG)
        *value = instruction->constant->number;
    else
        return false;
    return true;
}

const char *mt_pushed_string(const mt_instruction *instruction) {
    bool is_string = instruction->op == OP_LDC && instruction->constant->tag == MT_CONST_STRING;
    return is_string ? instruction->constant->name : nullptr;
}

mt_type mt_type_of(mt_arena *arena, const char *descriptor) {
    switch (*descriptor) {
    case 'F':
        return (mt_type){.tag = MT_TYPE_FLOAT};
    case 'D':
        return (mt_type){.tag = MT_TYPE_DOUBLE};
    case 'J':
        return (mt_type){.tag = MT_TYPE_LONG};
    case 'L':
    case '[': {
        const char *end = mt_after_type(descriptor);
        size_t trim = *descriptor == 'L';
        return (mt_type){.tag = MT_TYPE_OBJECT,
                         .name = end ? mt_copy(arena, descriptor + trim, end - descriptor - 2 * trim) : descriptor};
    }
    default:
        return (mt_type){.tag = MT_TYPE_INT};
    }
}

bool mt_same_type(mt_type left, mt_type right) {
    return left.tag == right.tag && left.made_at == right.made_at &&
           (left.name == right.name || mt_same(left.name, right.name));
}

int mt_typed_op(int int_op, mt_type type) {
    static const uint8_t offsets[] = {[MT_TYPE_INT] = 0, [MT_TYPE_LONG] = 1, [MT_TYPE_FLOAT] = 2, [MT_TYPE_DOUBLE] = 3};
    return int_op + (type.tag >= MT_TYPE_INT && type.tag <= MT_TYPE_LONG ? offsets[type.tag] : OP_ALOAD - OP_ILOAD);
}
