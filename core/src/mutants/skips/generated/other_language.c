/* Groovy and Scala compile to so much that no one wrote that their classes are skipped whole. */
#include "mutants/skips/skip.h"

static bool covers(mt_inquiry *in) {
    const mt_class *cls = in->scope->cls;
    const char *file = cls->source_file ? cls->source_file : "";
    if (mt_ends(file, ".java") || in->is_kotlin)
        return false;
    return mt_ends(file, ".groovy") || mt_ends(file, ".scala") ||
           mt_strings_have(cls->interfaces, "groovy/lang/GroovyObject") ||
           mt_find_member(cls->methods, "$getStaticMetaClass", nullptr) ||
           mt_find_attribute(cls->attributes, "Scala") || mt_find_attribute(cls->attributes, "ScalaSig") ||
           mt_find_attribute(cls->attributes, "TASTY");
}

const mt_skip_rule mt_skip_other_language = {MT_SKIP_GENERATED, "other-language", "compiled from Groovy or Scala",
                                             .covers = covers};
