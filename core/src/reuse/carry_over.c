#include "reuse/carry_over.h"

#include "classfile/hash.h"
#include "reuse/shared_state.h"

typedef struct {
    mt_ledger *ledger;
    const mt_stored_ledger *stored;
    mt_arena *scratch;
    uint32_t *classes, *methods, *tests; /* per stored one: its number now, or MT_UNKNOWN */
    bool *is_edited;                     /* per method of now; a new one is not, since what calls it is */
    bool *spoils_trace;                  /* the same */
                                         /* Per class. */
    bool *has_edit;
    bool *sees_new_state; /* a shape, or what is built once for all tests, has changed in its view */
    bool *sees_edit;      /* anything has */

    bool has_any_change;
    const char *cause; /* of reusing nothing */
} comparison;

static mt_table by_key(mt_arena *arena, mt_prints prints) {
    mt_table table = {.arena = arena};
    MT_EACH (print, prints)
        mt_slot_of(&table, print->key)->pointer = print;
    return table;
}

static void compare_surroundings(comparison *self) {
    mt_table before = by_key(self->scratch, self->stored->surroundings);
    MT_EACH (each, self->ledger->surroundings) {
        const mt_print *print = mt_slot_of(&before, mt_hash_text(0, each->name))->pointer;
        if (!self->cause && (!print || print->digest != each->digest))
            self->cause = mt_format(self->ledger->arena, "%s %s", each->name, print ? "has changed" : "is new");
    }
    if (!self->cause && self->ledger->surroundings.count != self->stored->surroundings.count)
        self->cause = "a file or a variable is gone";
}

static void blame_if(comparison *self, bool is_to_blame, const char *class_name, const char *why) {
    if (is_to_blame && !self->cause)
        self->cause = mt_format(self->ledger->arena, "%s has changed, and %s", class_name, why);
}

static const char FINDABLE[] = "a framework may find it by itself";

/* Returns whether a class of the main code has come or gone. */
static bool compare_classes(comparison *self) {
    const mt_inventory *inventory = self->ledger->inventory;
    mt_table before = by_key(self->scratch, self->stored->classes);
    bool has_come_or_gone = false;
    MT_EACH (cls, inventory->classes) {
        mt_slot *slot = mt_slot_of(&before, cls->key);
        const mt_print *print = slot->pointer;
        slot->pointer = nullptr;
        size_t index = cls - inventory->classes.items;
        if (print)
            self->classes[print - self->stored->classes.items] = index;
        if ((print && print->digest == cls->shape) || !self->ledger->is_in_view[index])
            continue;
        self->has_any_change = self->has_edit[index] = self->sees_new_state[index] = true;
        has_come_or_gone |= !print && !cls->is_test;
        blame_if(self, cls->is_findable || (print && print->flags & MT_WAS_FINDABLE), cls->name, FINDABLE);
    }
    MT_EACH (print, self->stored->classes) {
        if (!mt_slot_of(&before, print->key)->pointer || !(print->flags & MT_WAS_IN_VIEW))
            continue;
        self->has_any_change = true;
        has_come_or_gone |= !(print->flags & MT_WAS_TEST);
        if (print->flags & MT_WAS_FINDABLE && !self->cause)
            self->cause = "a class is gone that a framework may have found by itself";
    }
    return has_come_or_gone;
}

/* What the method built once may have served any test that can see its class. */
static void note_new_state(comparison *self, uint32_t method) {
    const mt_inventory *inventory = self->ledger->inventory;
    uint32_t owner = inventory->methods.items[method].owner;
    self->sees_new_state[owner] = true;
    blame_if(self, inventory->classes.items[owner].is_findable, inventory->classes.items[owner].name, FINDABLE);
}

static void compare_methods(comparison *self, bool have_classes_come_or_gone) {
    mt_ledger *ledger = self->ledger;
    mt_table before = by_key(self->scratch, self->stored->methods);
    for (uint32_t index = 0; index < ledger->inventory->methods.count; index++) {
        const mt_stocked_method *method = &ledger->inventory->methods.items[index];
        const mt_print *print = mt_slot_of(&before, method->key)->pointer;
        if (!print)
            continue;
        self->methods[print - self->stored->methods.items] = index;
        ledger->roles[index] = print->flags;
        if ((print->digest == method->body && !(method->loads_by_name && have_classes_come_or_gone)) ||
            !ledger->is_in_view[method->owner])
            continue;
        self->has_any_change = self->is_edited[index] = self->has_edit[method->owner] = true;
        if (print->flags)
            note_new_state(self, index);
        blame_if(self, print->flags & MT_RUNS_IN_DISCOVERY, ledger->inventory->classes.items[method->owner].name,
                 "it runs while tests are searched for");
    }
    /* A group that has run only once has not shown which of its methods are of that kind. */
    MT_EACH (group, self->stored->groups)
        MT_EACH (method, group->methods)
            if (!group->has_run_again && self->methods[*method] != MT_UNKNOWN &&
                self->is_edited[self->methods[*method]])
                note_new_state(self, self->methods[*method]);
}

static bool has_same_groups(const comparison *self) {
    bool is_same = self->ledger->groups.count == self->stored->groups.count;
    for (size_t i = 0; is_same && i < self->stored->groups.count; i++)
        is_same = strcmp(self->ledger->groups.items[i].name, self->stored->groups.items[i].name) == 0;
    return is_same;
}

/* Whether one of these stored methods is gone or edited, or is of a marked class. */
static bool meets_change(const comparison *self, mt_indexes methods, const bool *marks) {
    MT_EACH (stored, methods) {
        uint32_t method = self->methods[*stored];
        if (method == MT_UNKNOWN || self->is_edited[method] ||
            marks[self->ledger->inventory->methods.items[method].owner])
            return true;
    }
    return false;
}

static mt_indexes renumbered(const comparison *self, mt_indexes stored, const uint32_t *numbers) {
    mt_indexes now = {MT_NEW(self->ledger->arena, uint32_t, stored.count), 0, stored.count};
    MT_EACH (index, stored)
        if (numbers[*index] != MT_UNKNOWN)
            now.items[now.count++] = numbers[*index];
    return now;
}

static const char *kept(const comparison *self, const char *text) {
    return text ? mt_strdup(self->ledger->arena, text) : nullptr;
}

static void carry_group(comparison *self, const mt_test_group *stored, uint32_t number) {
    mt_ledger *ledger = self->ledger;
    mt_test_group *group = &ledger->groups.items[number];
    group->is_recorded = true;
    group->has_run_again = stored->has_run_again;
    group->changed_in = stored->changed_in;
    group->exposed_in = meets_change(self, stored->methods, self->sees_edit) ? ledger->run : stored->exposed_in;
    group->methods = renumbered(self, stored->methods, self->methods);
    group->builds = renumbered(self, stored->builds, self->classes);
    MT_EACH (index, stored->tests) {
        const mt_known_test *test = &self->stored->tests.items[*index];
        self->tests[*index] = ledger->tests.count;
        MT_PUSH(ledger->arena, group->tests, ledger->tests.count);
        MT_PUSH(ledger->arena, ledger->tests,
                (mt_known_test){kept(self, test->name), number, test->cases, test->seconds, false, false});
    }
}

static void carry_groups(comparison *self) {
    mt_ledger *ledger = self->ledger;
    bool *is_touched = MT_NEW(self->scratch, bool, ledger->groups.count);
    MT_EACH (cls, ledger->inventory->classes) {
        size_t index = cls - ledger->inventory->classes.items;
        if (self->has_edit[index] || self->sees_new_state[index])
            is_touched[mt_group_of(ledger, cls->name)] = true;
    }
    is_touched[ledger->groups.count - 1] = false;
    bool *is_built_anew = MT_NEW(self->scratch, bool, ledger->inventory->classes.count);
    MT_EACH (stored, self->stored->groups) {
        uint32_t number = mt_group_of(ledger, stored->name);
        const mt_test_group *group = &ledger->groups.items[number];
        if (strcmp(group->name, stored->name) == 0 && !group->is_recorded && stored->is_recorded &&
            !stored->is_doubtful && !is_touched[number] && !meets_change(self, stored->methods, self->sees_new_state))
            carry_group(self, stored, number);
        else
            MT_EACH (cls, stored->builds)
                if (self->classes[*cls] != MT_UNKNOWN)
                    is_built_anew[self->classes[*cls]] = true;
    }
    mt_outdate_users(ledger, is_built_anew);
}

/* What only mutants lead into is set up by the first that gets there, and is in the trace of no other. */
static void doubt_unvisited_code(comparison *self) {
    const mt_inventory *inventory = self->ledger->inventory;
    bool *is_visited = MT_NEW(self->scratch, bool, inventory->methods.count);
    bool *sees_unvisited = MT_NEW(self->scratch, bool, inventory->classes.count);
    MT_EACH (group, self->stored->groups)
        MT_EACH (method, group->methods)
            if (self->methods[*method] != MT_UNKNOWN)
                is_visited[self->methods[*method]] = true;
    for (size_t index = 0; index < inventory->methods.count; index++) {
        const mt_stocked_method *method = &inventory->methods.items[index];
        self->spoils_trace[index] = !is_visited[index] && !self->ledger->roles[index] && self->sees_edit[method->owner];
        sees_unvisited[method->owner] |= self->spoils_trace[index] && method->is_initialiser;
    }
    mt_mark_viewers(inventory, sees_unvisited);
    for (size_t index = 0; index < inventory->methods.count; index++) {
        uint32_t owner = inventory->methods.items[index].owner;
        /* A test's own class is answered for by its group. */
        self->spoils_trace[index] |= self->is_edited[index] || sees_unvisited[owner] ||
                                     (self->sees_new_state[owner] && !inventory->classes.items[owner].is_test);
    }
}

static bool is_spoilt(const comparison *self, const mt_ledger_entry *stored) {
    MT_EACH (method, stored->trace)
        if (self->methods[*method] == MT_UNKNOWN || self->spoils_trace[self->methods[*method]])
            return true;
    /* That test may have built what another found wrong. */
    MT_EACH (test, stored->changed_by)
        if (stored->is_wide && stored->finding >= MT_FOUND_CAUGHT && self->tests[*test] == MT_UNKNOWN)
            return true;
    return stored->is_in_doubt;
}

static void carry_entry(const comparison *self, const mt_ledger_entry *stored) {
    mt_ledger *ledger = self->ledger;
    uint32_t method = self->methods[stored->method];
    mt_ledger_entry *entry = mt_index_get(ledger->entries_by_id, stored->id);
    /* Its mutant may be gone with the edit. */
    if (!entry && (method == MT_UNKNOWN || self->is_edited[method]))
        return;
    entry = entry ? entry : mt_entry_of(ledger, kept(self, stored->id));
    entry->method = entry->method == MT_UNKNOWN ? method : entry->method;
    entry->catcher_name = kept(self, stored->catcher_name);
    if (self->cause || !stored->made_in || entry->method != method)
        return;
    entry->made_in = stored->made_in;
    entry->reached_by = renumbered(self, stored->reached_by, self->tests);
    entry->changed_by = renumbered(self, stored->changed_by, self->tests);
    entry->finding = is_spoilt(self, stored) ? MT_NOT_TRIED : stored->finding;
    entry->catcher = stored->catcher == MT_UNKNOWN ? MT_UNKNOWN : self->tests[stored->catcher];
    entry->reason = kept(self, stored->reason);
    entry->fresh_jvm = kept(self, stored->fresh_jvm);
    entry->is_wide = stored->is_wide;
    entry->is_traced = stored->is_traced;
    entry->trace = renumbered(self, stored->trace, self->methods);
}

static uint32_t *unknowns(mt_arena *arena, size_t count) {
    return memset(MT_NEW(arena, uint32_t, count), 0xFF, count * sizeof(uint32_t));
}

const char *mt_carry_over(mt_ledger *ledger, const mt_stored_ledger *stored) {
    mt_arena *scratch = mt_arena_new();
    size_t classes = ledger->inventory->classes.count;
    comparison self = {.ledger = ledger,
                       .stored = stored,
                       .scratch = scratch,
                       .classes = unknowns(scratch, stored->classes.count),
                       .methods = unknowns(scratch, stored->methods.count),
                       .tests = unknowns(scratch, stored->tests.count),
                       .is_edited = MT_NEW(scratch, bool, ledger->inventory->methods.count),
                       .has_edit = MT_NEW(scratch, bool, classes),
                       .sees_new_state = MT_NEW(scratch, bool, classes),
                       .sees_edit = MT_NEW(scratch, bool, classes),
                       .spoils_trace = MT_NEW(scratch, bool, ledger->inventory->methods.count)};
    ledger->run = stored->run + 1;
    compare_surroundings(&self);
    compare_methods(&self, compare_classes(&self));
    if (!self.cause && stored->is_entangled && (self.has_any_change || !has_same_groups(&self)))
        self.cause = "a class has changed, and these tests cannot be recorded apart";
    if (self.cause) {
        memset(ledger->roles, 0, ledger->inventory->methods.count);
    } else {
        ledger->is_entangled = stored->is_entangled;
        mt_mark_viewers(ledger->inventory, self.sees_new_state);
        mt_mark_viewers(ledger->inventory, memcpy(self.sees_edit, self.has_edit, classes));
        doubt_unvisited_code(&self);
        carry_groups(&self);
    }
    MT_EACH (entry, stored->entries)
        carry_entry(&self, entry);
    mt_arena_free(scratch);
    return self.cause;
}
