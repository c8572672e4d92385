#include "reuse/shared_state.h"

static void mark_used(const mt_ledger *ledger, const mt_test_group *group, bool *classes) {
    MT_EACH (index, group->methods) {
        const mt_stocked_method *method = &ledger->inventory->methods.items[*index];
        classes[method->owner] = true;
        MT_EACH (owner, method->statics)
            classes[*owner] = true;
    }
}

static bool has_any(mt_indexes classes, const bool *marks) {
    MT_EACH (cls, classes)
        if (marks[*cls])
            return true;
    return false;
}

static bool uses_any(const mt_ledger *ledger, const mt_test_group *group, const bool *classes) {
    MT_EACH (index, group->methods) {
        const mt_stocked_method *method = &ledger->inventory->methods.items[*index];
        if (classes[method->owner] || has_any(method->statics, classes))
            return true;
    }
    return false;
}

void mt_outdate_users(mt_ledger *ledger, bool *classes) {
    for (bool has_found = true; has_found;) {
        has_found = false;
        MT_EACH (group, ledger->groups) {
            if (group->changed_in == ledger->run || !uses_any(ledger, group, classes))
                continue;
            has_found = true;
            group->changed_in = group->exposed_in = ledger->run;
            group->is_recorded = false;
            MT_EACH (cls, group->builds)
                classes[*cls] = true;
        }
    }
}

bool mt_mark_builders(const mt_ledger *ledger, bool *groups) {
    mt_arena *arena = mt_arena_new();
    bool *is_used = MT_NEW(arena, bool, ledger->inventory->classes.count), has_found_any = false;
    MT_EACH (group, ledger->groups)
        if (groups[group - ledger->groups.items])
            mark_used(ledger, group, is_used);
    for (bool has_found = true; has_found; has_found_any |= has_found) {
        has_found = false;
        MT_EACH (group, ledger->groups) {
            if (groups[group - ledger->groups.items] || !has_any(group->builds, is_used))
                continue;
            has_found = groups[group - ledger->groups.items] = true;
            mark_used(ledger, group, is_used);
        }
    }
    mt_arena_free(arena);
    return has_found_any;
}
