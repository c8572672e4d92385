#include "reuse/inventory.h"

#include "classfile/digest.h"
#include "classfile/hash.h"
#include "mutants/edit.h"

enum { LONGEST_NAME = 1000 };

static bool has_any_prefix(const char *name, const char *const *prefixes) {
    for (; *prefixes; prefixes++)
        if (mt_begins(name, *prefixes))
            return true;
    return false;
}

/* Nothing searches the class path for the users of these, but for tests. */
static bool is_inert(const char *name) {
    return has_any_prefix(name, (const char *[]){"java/", "kotlin/", "org/jetbrains/annotations/", "lombok/",
                                                 "org/junit/", "org/testng/", "org/mutastic/", nullptr});
}

static bool is_of_a_framework(const mt_classes *classes, const char *name) {
    return name && !is_inert(name) && !mt_find_unit(classes, name);
}

static bool is_findable(const mt_classes *classes, const mt_unit *unit) {
    MT_EACH (annotation, unit->cls->annotations)
        if (!is_inert(*annotation))
            return true;
    if (unit->is_test || unit->cls->outer_method)
        return false;
    MT_EACH (name, unit->cls->interfaces)
        if (is_of_a_framework(classes, *name))
            return true;
    return is_of_a_framework(classes, unit->cls->super_name);
}

static bool reads_line_numbers(const mt_classes *classes) {
    MT_EACH (unit, classes->units)
        for (const mt_constant *each = unit->cls->pool; each < unit->cls->pool + unit->cls->pool_count; each++)
            if (each->owner && mt_same(each->name, "getLineNumber") && mt_begins(each->owner, "java/lang/Stack"))
                return true;
    return false;
}

static bool loads_by_name(const mt_code *code) {
    for (const mt_instruction *each = code->instructions; each < code->instructions + code->count; each++)
        if (mt_is_call(each->op) && mt_among(each->constant->name, "forName loadClass findClass") &&
            mt_ends(each->constant->descriptor, ")Ljava/lang/Class;"))
            return true;
    return false;
}

static mt_indexes statics_named(mt_arena *arena, const mt_classes *classes, const mt_code *code) {
    mt_indexes owners = {0};
    for (const mt_instruction *each = code->instructions; each < code->instructions + code->count; each++) {
        const mt_unit *owner = mt_static_owner(classes, each);
        if (owner)
            MT_PUSH(arena, owners, owner - classes->units.items);
    }
    mt_sort_indexes(&owners);
    return owners;
}

static uint32_t *number_of(mt_inventory *inventory, const mt_member *method) {
    return &mt_slot_of(&inventory->numbers, mt_hash_number(0, (uintptr_t)method))->number;
}

mt_inventory *mt_take_inventory(mt_arena *arena, const mt_project *project) {
    const mt_classes *classes = mt_classes_of(project);
    mt_inventory *inventory = MT_NEW(arena, mt_inventory, 1);
    *inventory = (mt_inventory){.project = project, .numbers.arena = arena};
    bool with_lines = reads_line_numbers(classes);
    MT_EACH (unit, classes->units) {
        uint64_t key = mt_hash_text(mt_hash_text(unit->release, project->entries.items[unit->entry].path), unit->name);
        MT_EACH (method, unit->cls->methods) {
            if (!method->code)
                continue;
            *number_of(inventory, method) = inventory->methods.count;
            MT_PUSH(arena, inventory->methods,
                    (mt_stocked_method){mt_hash_text(mt_hash_text(key, method->name), method->descriptor),
                                        mt_digest_body(unit->cls, method, with_lines), inventory->classes.count,
                                        statics_named(arena, classes, method->code), mt_same(method->name, "<clinit>"),
                                        loads_by_name(method->code)});
        }
        MT_PUSH(arena, inventory->classes,
                (mt_stocked_class){key, mt_digest_shape(unit->cls), unit->name, unit->entry, unit->is_test,
                                   is_findable(classes, unit)});
    }
    return inventory;
}

mt_indexes mt_methods_holding(mt_inventory *inventory, mt_arena *arena, const mt_mutant *mutant) {
    mt_indexes methods = {0};
    MT_EACH (edit, *mutant->edits)
        MT_PUSH(arena, methods, *number_of(inventory, edit->method));
    mt_sort_indexes(&methods);
    return methods;
}

typedef struct {
    const mt_classes *classes;
    mt_arena *arena;
    mt_indexes *viewers; /* per class */
} graph;

static void add_view(graph *self, const mt_unit *viewer, const mt_unit *viewed) {
    if (viewer && viewed && viewer != viewed)
        MT_PUSH(self->arena, self->viewers[viewed - self->classes->units.items], viewer - self->classes->units.items);
}

static void add_view_of_name(graph *self, const mt_unit *viewer, const char *name, size_t length) {
    char slashed[LONGEST_NAME];
    if (length >= sizeof slashed)
        return;
    for (size_t i = 0; i < length; i++)
        slashed[i] = (char)(name[i] == '.' ? '/' : name[i]);
    slashed[length] = 0;
    add_view(self, viewer, mt_find_unit(self->classes, slashed));
}

/* A text may be a class's name, as the JVM or a person spells it, or a descriptor with names in it. */
static void add_views_in_text(graph *self, const mt_unit *viewer, const char *text) {
    add_view_of_name(self, viewer, text, strlen(text));
    const char *end = text;
    for (const char *at = text; (at = strchr(at, 'L')); at++) {
        if (end <= at && !(end = strpbrk(at, ";<")))
            return;
        add_view_of_name(self, viewer, at + 1, end - at - 1);
    }
}

static void add_views(graph *self, const mt_unit *unit) {
    const mt_class *cls = unit->cls;
    for (const mt_constant *each = cls->pool; each < cls->pool + cls->pool_count; each++)
        if (each->tag == MT_CONST_UTF8)
            add_views_in_text(self, unit, each->name);
    /* Of several classes with one name, any may be the one that is loaded. */
    add_view(self, mt_find_unit(self->classes, cls->name), unit);
    /* No code is handed a test's instance but its own. */
    if (unit->is_test)
        return;
    add_view(self, mt_find_unit(self->classes, cls->super_name), unit);
    MT_EACH (name, cls->interfaces)
        add_view(self, mt_find_unit(self->classes, *name), unit);
}

void mt_mark_viewers(const mt_inventory *inventory, bool *marks) {
    graph self = {.classes = mt_classes_of(inventory->project), .arena = mt_arena_new()};
    mt_indexes marked = {0};
    for (uint32_t index = 0; index < inventory->classes.count; index++)
        if (marks[index])
            MT_PUSH(self.arena, marked, index);
    self.viewers = MT_NEW(self.arena, mt_indexes, inventory->classes.count);
    for (size_t index = 0; marked.count && index < inventory->classes.count; index++)
        add_views(&self, &self.classes->units.items[index]);
    for (size_t next = 0; next < marked.count; next++) {
        MT_EACH (viewer, self.viewers[marked.items[next]]) {
            if (!marks[*viewer])
                MT_PUSH(self.arena, marked, *viewer);
            marks[*viewer] = true;
        }
    }
    mt_arena_free(self.arena);
}
