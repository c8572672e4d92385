#include "run/cases.h"

#include "classfile/names.h"
#include "run/reach.h"

/* A class whose cases have failed by themselves this often is taken to need its order. */
enum { MOST_FAILURES = 3 };
/* A quicker class takes little more than its launch. */
static const double LEAST_SECONDS = 0.002;

void mt_keep_cases(mt_session *session, const mt_recording *recording) {
    MT_EACH (unit, session->units) {
        mt_named_cases recorded = recording->first[unit - session->units.items].named_cases;
        if (recorded.count < 2 || unit->warm_seconds < LEAST_SECONDS)
            continue;
        MT_EACH (each, recorded) {
            mt_named_case kept = {.name = mt_strdup(session->arena, each->name)};
            MT_EACH (count, each->counts)
                if (session->is_mutant_probe[count->probe])
                    MT_PUSH(session->arena, kept.counts, *count);
            mt_sort_counts(&kept.counts);
            MT_PUSH(session->arena, unit->named_cases, kept);
        }
    }
}

mt_strings mt_telling_cases(const mt_unit *unit, mt_arena *arena, const mt_woven_mutant *mutant) {
    mt_strings names = {0};
    MT_EACH (each, unit->named_cases)
        if (mt_count_in(each->counts, mutant->change))
            MT_PUSH(arena, names, each->name);
    return unit->case_failures < MOST_FAILURES && 2 * names.count <= unit->named_cases.count ? names : (mt_strings){0};
}

mt_strings mt_failed_case(const mt_unit *unit, mt_arena *arena, const mt_trial *failed) {
    mt_strings names = {0};
    MT_EACH (each, unit->named_cases)
        if (!names.count && unit->case_failures < MOST_FAILURES && mt_same(each->name, failed->failed_case))
            MT_PUSH(arena, names, each->name);
    return names;
}
