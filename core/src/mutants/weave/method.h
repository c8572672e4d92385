/* method.h: what the weaver's files share. */
#ifndef MT_WEAVE_METHOD_H
#define MT_WEAVE_METHOD_H
#include "classfile/assemble.h"
#include "mutants/edit.h"
#include "mutants/weave.h"

/* One edit of a mutant that is to be judged. */
typedef struct {
    const mt_edit *edit;
    const mt_edits *all; /* of that mutant */
    mt_woven_mutant *woven;
} mt_switch;

typedef struct {
    const mt_switch *items; /* by instruction */
    size_t count;
} mt_switches;

/* Gives the method its woven code, and adds it to the weave. Its class is the weave's last. */
void mt_weave_method(mt_weave *weave, mt_arena *arena, const mt_classes *classes, mt_rewrite *rewrite,
                     const mt_member *method, mt_switches switches);

/* Pushes a probe's number, and calls a method of Probe. */
void mt_emit_probe(mt_assembly *assembly, uint32_t probe);
void mt_emit_probe_call(mt_assembly *assembly, const char *name, const char *descriptor);

/* Whether it is sound, and of use, to run the old and the new code side by side. */
bool mt_can_compare(const mt_edit *edit);
/* Counts `change` if the edit would change anything here. Leaves the stack and the method's locals as they are. */
void mt_emit_compare(mt_assembly *assembly, const mt_edit *edit, uint32_t change);
enum { MT_COMPARE_STACK = 4 + MT_EDIT_STACK };

/* MT_CHANGES_STATE and the like: of a new instruction, where `next` may be nullptr, and of an old one. */
uint8_t mt_effects_of(const mt_classes *classes, const mt_instruction *instruction, const mt_instruction *next);
mt_probe_effects mt_effects_at(const mt_classes *classes, const mt_code *code, const mt_flow *flow, uint32_t at);

mt_strings mt_static_owners(mt_arena *arena, const mt_classes *classes, const mt_class *cls, const mt_code *code);
mt_strings mt_static_fields(mt_arena *arena, const mt_classes *classes, const mt_code *code);
bool mt_reads_settings(const mt_code *code);
bool mt_may_register(const mt_classes *classes, const mt_class *cls, const mt_code *code);
bool mt_has_unannounced_statics(const mt_classes *classes, const mt_class *cls);

typedef struct {
    bool *is_head; /* per instruction */
    bool *steers;  /* per local */
} mt_loops;
mt_loops mt_find_loops(mt_arena *arena, const mt_code *code);
/* Does nothing unless a loop starts here. `method` is the entry probe. */
void mt_emit_lap(mt_assembly *assembly, const mt_loops *loops, uint32_t at, uint32_t method);

/* The new bytes of a class; empty to keep the old. */
typedef bool mt_class_writer(void *context, mt_arena *arena, const mt_unit *unit, mt_bytes *bytes, mt_error *err);
/* The class with the edits of one mutant, which is the context. */
mt_class_writer mt_write_plain_class;
/* Copies the entries for which `wanted` is set, passing their classes in order through `write`. */
bool mt_copy_entries(mt_strings *paths, mt_arena *arena, const mt_classes *classes, const bool *wanted,
                     const char *directory, mt_class_writer *write, void *context, mt_error *err);
#endif
