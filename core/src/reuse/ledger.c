#include "reuse/ledger.h"

#include <string.h>

static const char *outermost(mt_arena *arena, const char *class_name) {
    const char *dot = strrchr(class_name, '.'), *simple = dot ? dot + 1 : class_name;
    return mt_copy(arena, class_name, simple - class_name + (*simple ? 1 + strcspn(simple + 1, "$") : 0));
}

static void add_group(mt_ledger *ledger, const char *name) {
    if (mt_index_get(ledger->groups_by_name, name))
        return;
    uint32_t *number = MT_NEW(ledger->arena, uint32_t, 1);
    *number = ledger->groups.count;
    mt_index_put(ledger->groups_by_name, name, number);
    MT_PUSH(ledger->arena, ledger->groups, (mt_test_group){.name = name});
}

mt_ledger *mt_ledger_new(mt_arena *arena, mt_strings class_names) {
    mt_ledger *ledger = MT_NEW(arena, mt_ledger, 1);
    *ledger = (mt_ledger){
        .arena = arena, .run = 1, .groups_by_name = mt_index_new(arena), .entries_by_id = mt_index_new(arena)};
    MT_EACH (name, class_names)
        add_group(ledger, outermost(arena, *name));
    add_group(ledger, "");
    return ledger;
}

uint32_t mt_group_of(const mt_ledger *ledger, const char *class_name) {
    const uint32_t *number = mt_index_get(ledger->groups_by_name, outermost(ledger->arena, class_name));
    return number ? *number : ledger->groups.count - 1;
}

mt_ledger_entry *mt_entry_of(mt_ledger *ledger, const char *id) {
    mt_ledger_entry *entry = mt_index_get(ledger->entries_by_id, id);
    if (!entry) {
        entry = MT_NEW(ledger->arena, mt_ledger_entry, 1);
        *entry = (mt_ledger_entry){.id = id, .method = MT_UNKNOWN, .catcher = MT_UNKNOWN};
        mt_index_put(ledger->entries_by_id, id, entry);
        MT_PUSH(ledger->arena, ledger->entries, entry);
    }
    return entry;
}

const mt_test_group *mt_group_of_test(const mt_ledger *ledger, uint32_t test) {
    return &ledger->groups.items[ledger->tests.items[test].group];
}

bool mt_knows_reach(const mt_ledger_entry *entry, const mt_test_group *group) {
    return entry->made_in && group->is_recorded && group->changed_in <= entry->made_in;
}

bool mt_knows_outcome(const mt_ledger_entry *entry, const mt_test_group *group) {
    return mt_knows_reach(entry, group) && (entry->is_traced || group->exposed_in <= entry->made_in);
}

bool mt_catch_stands(const mt_ledger *ledger, const mt_ledger_entry *entry) {
    if (entry->finding < MT_FOUND_CAUGHT || entry->catcher == MT_UNKNOWN)
        return false;
    const mt_known_test *catcher = &ledger->tests.items[entry->catcher];
    if (catcher->is_flaky || catcher->is_gone || !mt_knows_outcome(entry, mt_group_of_test(ledger, entry->catcher)))
        return false;
    /* Another test may have built what the catcher found wrong. */
    MT_EACH (test, entry->changed_by)
        if (entry->is_wide && !mt_knows_outcome(entry, mt_group_of_test(ledger, *test)))
            return false;
    return true;
}

mt_indexes *mt_find_visitors(const mt_ledger *ledger, mt_arena *arena) {
    mt_indexes *visitors = MT_NEW(arena, mt_indexes, ledger->inventory->methods.count);
    MT_EACH (group, ledger->groups)
        MT_EACH (method, group->methods)
            MT_PUSH(arena, visitors[*method], group - ledger->groups.items);
    return visitors;
}

bool mt_has_role(const mt_ledger *ledger, mt_indexes methods) {
    MT_EACH (method, methods)
        if (ledger->roles[*method])
            return true;
    return false;
}
