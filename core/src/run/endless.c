#include "run/endless.h"

static bool has_both(unsigned effects, unsigned one, unsigned other) {
    return (effects & one) && (effects & other);
}

/* What is only added to cannot steer the loop, and at last runs out of memory. */
static bool only_adds(unsigned effects, unsigned flags) {
    return !(effects & MT_CHANGES_OBJECTS) && !has_both(effects, MT_ADDS_TEXT, MT_READS_TEXT) &&
           !has_both(effects, MT_ADDS_TO_COLLECTION, MT_READS_COLLECTION) &&
           (flags & MT_CIRCLE_ALONE || !(effects & MT_READS_COLLECTION));
}

/* Whatever it writes, the worker has seen it come back to the same values. */
static bool changes_nothing(unsigned effects, unsigned flags) {
    return flags & MT_CIRCLE_SAME_OBJECTS && flags & MT_CIRCLE_AT_REST && !(effects & MT_OUT_OF_SIGHT) &&
           (flags & MT_CIRCLE_SAME_TEXT || !(effects & MT_READS_TEXT));
}

bool mt_is_endless(const mt_weave *weave, const mt_woven_mutant *mutant, mt_counts circle, unsigned flags) {
    uint32_t replaced = weave->effects.items[mutant->reach].site;
    unsigned effects = 0;
    int64_t unanswered = 0;
    MT_EACH (count, circle) {
        mt_probe_effects probe = weave->effects.items[count->probe];
        if (replaced == MT_NO_PROBE || probe.site != replaced) {
            effects |= probe.effects;
            unanswered += (int64_t)count->count * ((int64_t)probe.calls - probe.is_entry);
        }
        effects |= count->probe == mutant->reach ? mutant->effects : 0;
    }
    /* If each call has entered woven code, that has answered for itself. */
    if (effects & MT_CALLS_ABSTRACT && unanswered)
        return false;
    return circle.count && !(effects & MT_CHANGES_STATE) &&
           (only_adds(effects, flags) || changes_nothing(effects, flags));
}
