/* All that is written in a method or class with an annotation named Generated, as Lombok's members are. */
#include "mutants/skips/skip.h"

static bool covers(mt_inquiry *in) {
    MT_EACH (enclosure, in->enclosures)
        if (mt_has_annotation(mt_annotations_of(enclosure), "Generated"))
            return true;
    return false;
}

const mt_skip_rule mt_skip_annotated = {MT_SKIP_GENERATED, "annotated", "marked @Generated", .covers = covers};
