#include "run/endless.h"

#include "classfile/names.h"

static bool has_both(unsigned effects, unsigned one, unsigned other) {
    return (effects & one) && (effects & other);
}

static bool is_answered(const mt_weave *weave, mt_counts circle, const char *method, uint32_t calls) {
    uint64_t answers = 0;
    MT_EACH (count, circle)
        answers += mt_same(weave->effects.items[count->probe].answers, method) ? count->count : 0;
    return answers >= calls;
}

bool mt_is_endless(const mt_weave *weave, const mt_woven_mutant *mutant, mt_counts circle, uint32_t threads) {
    uint32_t replaced = weave->effects.items[mutant->reach].site;
    unsigned effects = 0;
    MT_EACH (count, circle) {
        mt_probe_effects probe = weave->effects.items[count->probe];
        if (replaced == MT_NO_PROBE || probe.site != replaced)
            effects |= probe.awaits && !is_answered(weave, circle, probe.awaits, count->count) ? MT_CHANGES_STATE
                                                                                               : probe.effects;
        effects |= count->probe == mutant->reach ? mutant->effects : 0;
    }
    /* What is only added to cannot steer the loop, and at last runs out of memory. */
    return circle.count && !(effects & MT_CHANGES_STATE) && !has_both(effects, MT_ADDS_TEXT, MT_READS_TEXT) &&
           !has_both(effects, MT_ADDS_TO_COLLECTION, MT_READS_COLLECTION) &&
           (threads == 1 || !(effects & MT_READS_COLLECTION));
}
