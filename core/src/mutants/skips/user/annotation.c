/* @DoNotMutate, @CoverageIgnore and @DoMutate, by simple name. The nearest wins; side by side, @DoMutate does. */
#include "mutants/skips/user/wish.h"

mt_wish mt_annotated_wish(const mt_inquiry *in) {
    MT_EACH (enclosure, in->enclosures) {
        mt_strings annotations = mt_annotations_of(enclosure);
        if (mt_has_annotation(annotations, "DoMutate"))
            return (mt_wish){.kind = MT_WISH_MUTATE};
        if (mt_has_annotation(annotations, "DoNotMutate"))
            return (mt_wish){MT_WISH_SKIP, "annotation", "marked @DoNotMutate"};
        if (mt_has_annotation(annotations, "CoverageIgnore"))
            return (mt_wish){MT_WISH_SKIP, "annotation", "marked @CoverageIgnore"};
    }
    return (mt_wish){0};
}
