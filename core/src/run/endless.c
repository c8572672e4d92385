#include "run/endless.h"

static bool has_both(unsigned effects, unsigned one, unsigned other) {
    return (effects & one) && (effects & other);
}

bool mt_is_endless(const mt_weave *weave, const mt_woven_mutant *mutant, mt_counts circle, uint32_t threads) {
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
    /* What is only added to cannot steer the loop, and at last runs out of memory. */
    return circle.count && !(effects & MT_CHANGES_STATE) && !has_both(effects, MT_ADDS_TEXT, MT_READS_TEXT) &&
           !has_both(effects, MT_ADDS_TO_COLLECTION, MT_READS_COLLECTION) &&
           (threads == 1 || !(effects & MT_READS_COLLECTION));
}
