#include "run/estate.h"

#include "base/index.h"
#include "classfile/names.h"
#include "run/reach.h"
#include "run/reload.h"

/* Each round takes in the initialisers that read what the last one found to differ. */
enum { MOST_ROUNDS = 4 };

typedef struct {
    mt_lane *lane;
    mt_arena *arena;
    const mt_session *session;
    mt_indexes inspected; /* woven classes */
    mt_index *differing;  /* fields */
    mt_estate estate;
} inspector;

mt_estate mt_presume_estate(const mt_session *session, mt_arena *arena, uint32_t mutant) {
    return (mt_estate){.classes = mt_copy_indexes(arena, session->reach[mutant].initialises)};
}

/* Whether the classes were initialised, and left nothing outside their loader. */
static bool initialise(inspector *self, mt_plan plan, mt_trial *trial) {
    mt_worker *worker = &self->lane->warm;
    if (!mt_worker_start(worker, self->lane, &self->session->woven))
        return false;
    *trial = mt_try(worker, self->lane, self->arena, plan);
    bool is_confined = !trial->leftovers && !trial->outcomes[0].counts.count;
    MT_EACH (initialiser, trial->initialisers)
        is_confined &= !mt_any_may_register(self->session, initialiser->counts);
    if (!is_confined)
        mt_worker_end(worker);
    self->estate.is_unbounded |= !is_confined && plan.mutant;
    return is_confined && trial->ending == MT_PASSED;
}

static mt_counts counts_of(const inspector *self, mt_initialisers initialisers, uint32_t cls) {
    mt_counts counts = {0};
    MT_EACH (initialiser, initialisers)
        if (initialiser->woven_class == cls)
            MT_EACH (count, initialiser->counts)
                MT_PUSH(self->arena, counts, *count);
    return counts;
}

/* The JDK reads an enum's constants, and frameworks a test's fields, where no probe sees it. */
static void note_difference(inspector *self, const mt_trial *trial, const mt_field_print *print) {
    mt_index_put(self->differing, print->field, self);
    self->estate.is_empty = false;
    MT_EACH (initialiser, trial->initialisers) {
        const mt_woven_class *cls = &self->session->weave->classes.items[initialiser->woven_class];
        if (mt_same(cls->name, print->owner) && (cls->is_enum || mt_is_of_the_tests(self->session, cls)))
            MT_PUSH(self->arena, self->estate.classes, initialiser->woven_class);
    }
}

/* An initialiser that goes another way now than it did among the tests shows nothing about that time. */
static void doubt_the_strayed(inspector *self, const mt_trial *unmutated) {
    MT_EACH (cls, self->inspected) {
        mt_counts then = counts_of(self, self->session->initialisers, *cls);
        mt_counts now = counts_of(self, unmutated->initialisers, *cls);
        if (mt_compare_counts(&then, &now) != MT_SAME_COUNTS)
            MT_PUSH(self->arena, self->estate.classes, *cls);
    }
}

/* Nor does one that has other input now, as far as its result shows that. */
static void doubt_other_results(inspector *self, const mt_trial *unmutated) {
    mt_index *recorded = mt_index_new(self->arena);
    MT_EACH (initialiser, self->session->initialisers)
        if (mt_indexes_have(self->inspected, initialiser->woven_class))
            MT_EACH (print, initialiser->outlines)
                mt_index_put(recorded, print->field, print);
    MT_EACH (initialiser, unmutated->initialisers)
        MT_EACH (print, initialiser->outlines) {
            const mt_field_print *then = mt_index_get(recorded, print->field);
            if (then && then->hash != print->hash)
                note_difference(self, unmutated, print);
        }
}

/* Notes the fields that `trial` holds otherwise than `other`, and those that it named but could not show. */
static void compare(inspector *self, const mt_trial *trial, const mt_trial *other) {
    mt_index *shown = mt_index_new(self->arena), *others = mt_index_new(self->arena);
    MT_EACH (print, other->fields)
        mt_index_put(others, print->field, print);
    MT_EACH (print, trial->fields) {
        mt_index_put(shown, print->field, print);
        const mt_field_print *counterpart = mt_index_get(others, print->field);
        if (!counterpart || counterpart->hash != print->hash)
            note_difference(self, trial, print);
    }
    MT_EACH (initialiser, trial->initialisers)
        MT_EACH (count, initialiser->counts) {
            const mt_woven_method *method =
                &self->session->weave->methods.items[self->session->method_of[count->probe]];
            if (count->probe == method->entry)
                MT_EACH (field, method->static_fields)
                    if (!mt_index_get(shown, *field))
                        note_difference(self, trial, &(mt_field_print){.field = *field});
        }
}

static void find_readers(inspector *self) {
    const mt_weave *weave = self->session->weave;
    self->estate.is_reader = MT_NEW(self->arena, bool, weave->methods.count);
    MT_EACH (method, weave->methods)
        MT_EACH (field, method->static_fields)
            self->estate.is_reader[method - weave->methods.items] |= mt_index_get(self->differing, *field) != nullptr;
}

static bool reads_the_estate(const inspector *self, mt_counts counts) {
    MT_EACH (count, counts)
        if (self->estate.is_reader[self->session->method_of[count->probe]])
            return true;
    return false;
}

/* Returns whether there are more classes to inspect. */
static bool add_readers(inspector *self) {
    size_t before = self->inspected.count;
    MT_EACH (initialiser, self->session->initialisers) {
        if (mt_indexes_have(self->inspected, initialiser->woven_class) || !reads_the_estate(self, initialiser->counts))
            continue;
        if (initialiser->woven_class >= self->session->weave->classes.count || initialiser->may_register)
            MT_PUSH(self->arena, self->estate.classes, initialiser->woven_class);
        else
            MT_PUSH(self->arena, self->inspected, initialiser->woven_class);
    }
    return self->inspected.count > before;
}

static bool inspect(inspector *self, uint32_t mutant) {
    const mt_session *session = self->session;
    mt_plan plan = mt_reload_plan(session, self->arena, mt_one_unit(self->arena, session->reach[mutant].initialised_by),
                                  session->woven.copies);
    MT_EACH (cls, self->inspected) {
        if (*cls >= session->weave->classes.count)
            return false;
        MT_PUSH(self->arena, plan.inspected, session->weave->classes.items[*cls].name);
    }
    mt_trial unmutated, mutated;
    if (!initialise(self, plan, &unmutated))
        return false;
    plan.mutant = &session->weave->mutants[mutant];
    if (!initialise(self, plan, &mutated))
        return false;
    doubt_the_strayed(self, &unmutated);
    doubt_other_results(self, &unmutated);
    compare(self, &unmutated, &mutated);
    compare(self, &mutated, &unmutated);
    find_readers(self);
    self->estate.is_empty &= !self->estate.classes.count;
    return true;
}

mt_estate mt_inspect_estate(mt_lane *lane, mt_arena *arena, uint32_t mutant) {
    const mt_session *session = lane->session;
    const mt_reach *reach = &session->reach[mutant];
    inspector self = {
        lane, arena, session, mt_copy_indexes(arena, reach->initialises), mt_index_new(arena), {.is_empty = true}};
    mt_sort_indexes(&self.inspected);
    if (mt_suite_reloads(session) && !reach->may_be_registered && !session->has_plain_tests)
        for (int round = 0; round < MOST_ROUNDS && inspect(&self, mutant); round++)
            if (!add_readers(&self))
                return self.estate;
    mt_estate presumed = mt_presume_estate(session, arena, mutant);
    presumed.is_unbounded = self.estate.is_unbounded;
    return presumed;
}
