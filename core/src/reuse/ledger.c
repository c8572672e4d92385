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
