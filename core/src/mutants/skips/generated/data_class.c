/* The members that a Kotlin data or value class is given. Unlike those that are written out, they have no lines. */
#include "mutants/skips/skip.h"

static bool covers(mt_inquiry *in) {
    if (!in->is_kotlin || !in->scope->cls->source_file || in->scope->origins[0].line)
        return false;
    const char *name = in->scope->method->name;
    return mt_begins(name, "component") || mt_among(mt_copy(in->arena, name, strcspn(name, "-$")),
                                                    "copy equals hashCode toString constructor box unbox");
}

const mt_skip_rule mt_skip_data_class = {MT_SKIP_GENERATED, "data-class", "a member that Kotlin gives the class",
                                         .covers = covers};
