/* What the runner needs to know of static fields, to tell which tests share state (run/statics.h). */
#include "classfile/names.h"
#include "mutants/weave/method.h"

mt_strings mt_static_owners(mt_arena *arena, const mt_classes *classes, const mt_class *cls, const mt_code *code) {
    mt_strings owners = {0};
    for (const mt_instruction *each = code->instructions; each < code->instructions + code->count; each++) {
        const mt_unit *owner = mt_static_owner(classes, each);
        if (owner && owner->cls != cls && !mt_strings_have(owners, owner->name))
            MT_PUSH(arena, owners, owner->name);
    }
    return owners;
}

mt_strings mt_static_fields(mt_arena *arena, const mt_classes *classes, const mt_code *code) {
    mt_strings fields = {0};
    for (const mt_instruction *each = code->instructions; each < code->instructions + code->count; each++) {
        const mt_unit *owner = mt_static_owner(classes, each);
        if (owner)
            MT_PUSH(arena, fields, mt_format(arena, "%s.%s", owner->name, mt_to_utf8(arena, each->constant->name)));
    }
    return fields;
}

bool mt_reads_settings(const mt_code *code) {
    for (const mt_instruction *each = code->instructions; each < code->instructions + code->count; each++)
        if (each->op == OP_INVOKESTATIC &&
            mt_among(each->constant->owner,
                     "java/lang/System java/lang/Integer java/lang/Long java/lang/Boolean java/util/Locale") &&
            mt_among(each->constant->name, "getProperty getProperties getInteger getLong getBoolean getDefault"))
            return true;
    return false;
}

/* Reading such a field early initialises the class, which must then run nothing of the user's. */
static bool initialises_nothing(const mt_classes *classes, const mt_class *cls) {
    for (int depth = 0; cls && depth < MT_DEEPEST_HIERARCHY && !mt_find_member(cls->methods, "<clinit>", nullptr);
         depth++) {
        if (!cls->super_name || mt_begins(cls->super_name, "java/") || mt_begins(cls->super_name, "junit/"))
            return true;
        cls = mt_find_class(classes, cls->super_name);
    }
    return false;
}

bool mt_has_unannounced_statics(const mt_classes *classes, const mt_class *cls) {
    MT_EACH (field, cls->fields)
        if ((field->access & (MT_ACC_STATIC | MT_ACC_FINAL)) == MT_ACC_STATIC)
            return initialises_nothing(classes, cls);
    return false;
}

static bool keeps_nothing(const mt_constant *member) {
    static const char *const packages[] = {"java/lang/",
                                           "java/util/",
                                           "java/time/",
                                           "java/math/",
                                           "java/text/",
                                           "java/nio/charset/",
                                           "kotlin/",
                                           "org/slf4j/Logger",
                                           "[",
                                           "java/io/",
                                           "java/nio/file/Path",
                                           "java/nio/ByteBuffer",
                                           "java/nio/CharBuffer",
                                           "java/net/URI",
                                           "java/net/MalformedURLException",
                                           "java/sql/Date",
                                           "java/sql/Time",
                                           "java/sql/SQL",
                                           "java/beans/PropertyDescriptor",
                                           "org/apache/commons/logging/Log",
                                           "org/apache/logging/log4j/Logger",
                                           "junit/framework/",
                                           "org/testng/Assert",
                                           "org/opentest4j/",
                                           "com/google/common/truth/",
                                           "org/apache/commons/collections",
                                           "org/assertj/",
                                           "org/hamcrest/",
                                           "org/junit/",
                                           "org/apache/commons/lang3/",
                                           "com/google/common/base/",
                                           "com/google/common/collect/"};
    if (mt_same(member->owner, "java/lang/System"))
        return mt_among(
            member->name,
            "arraycopy lineSeparator getProperty getenv nanoTime currentTimeMillis identityHashCode out err");
    if (mt_same(member->owner, "java/lang/Thread"))
        return mt_among(member->name, "currentThread getContextClassLoader getName isInterrupted sleep yield");
    if (mt_among(member->owner, "java/io/File java/net/URL java/io/FileNotFoundException"))
        return mt_among(member->name, "<init> getName getPath getParent toString toExternalForm toURI toURL separator "
                                      "separatorChar pathSeparator");
    if (mt_begins(member->owner, "java/io/File") ||
        mt_among(member->owner, "java/io/RandomAccessFile java/io/ObjectInputFilter$Config") ||
        mt_begins(member->name, "setDefault") || mt_same(member->owner, "java/lang/Runtime") ||
        mt_begins(member->owner, "java/lang/management/") || mt_begins(member->owner, "java/util/logging/") ||
        mt_begins(member->owner, "java/util/prefs/"))
        return false;
    for (size_t i = 0; i < sizeof packages / sizeof *packages; i++)
        if (mt_begins(member->owner, packages[i]))
            return true;
    return false;
}

static bool may_keep(const mt_classes *classes, const mt_constant *member) {
    return !mt_find_unit(classes, member->owner) && !keeps_nothing(member);
}

bool mt_may_register(const mt_classes *classes, const mt_class *cls, const mt_code *code) {
    for (const mt_instruction *each = code->instructions; each < code->instructions + code->count; each++) {
        if (((each->op >= OP_INVOKEVIRTUAL && each->op <= OP_INVOKEINTERFACE) || each->op == OP_GETSTATIC ||
             each->op == OP_PUTSTATIC) &&
            may_keep(classes, each->constant))
            return true;
        if (each->op == OP_INVOKEDYNAMIC)
            MT_EACH (argument, cls->bootstraps.items[each->constant->bootstrap].arguments)
                if ((*argument)->tag == MT_CONST_HANDLE && may_keep(classes, *argument))
                    return true;
    }
    return false;
}
