/* weave.h: copies of the project's entries with mutants in them: all behind a switch (woven), or one (plain).
 *
 * Woven code calls the static methods of org.mutastic.probe.Probe, whose source says what each does. A *probe* is the
 * number of a counter there. Every method with code starts with `enter` and calls `turn` on each backward jump; a class
 * initialiser also runs between `beginInit` and `endInit`. A method with mutants to judge has two bodies:
 *
 *     if (Probe.enter(method)) { the live body: `pass` in each block, `on` and `compare` at each mutant }
 *     else                     { the code as it was }
 *
 * so that, while one mutant is judged, only the methods that hold it pay for the switch.
 *
 * A method that would outgrow 64 KB gives up, in this order: the compares; the second body, so that it is always live;
 * the blocks and some of its switches; the counter at each mutant, for its entry probe; its turns; and last `enter`. */
#ifndef MT_WEAVE_H
#define MT_WEAVE_H
#include "mutants/project.h"

#define MT_NO_PROBE UINT32_MAX

/* What code does beyond its own frame. */
enum {
    MT_CHANGES_STATE = 1, /* where no snapshot can see it, or does what is not known */
    MT_ADDS_TEXT = 2,
    MT_READS_TEXT = 4, /* that may have been added to */
    MT_ADDS_TO_COLLECTION = 8,
    MT_READS_COLLECTION = 16,
    MT_CHANGES_OBJECTS = 64, /* that it can reach from its locals and the project's static fields */
    MT_OUT_OF_SIGHT = 128,   /* takes an object from a field that no snapshot reads */
    MT_CALLS_ABSTRACT = 32,  /* a method of the project, which anything may implement */
};

/* Of the code that a probe stands for: a block, a method that has no blocks, or a mutant's original instruction. */
typedef struct {
    uint8_t effects;
    uint32_t site;  /* the same for all mutants that replace just this instruction; else MT_NO_PROBE */
    uint32_t calls; /* to methods of the project */
    bool is_entry;
} mt_probe_effects;

typedef struct {
    uint32_t reach;     /* counts each arrival at the mutant, and is the number that turns it on; or MT_NO_PROBE */
    uint32_t change;    /* counts arrivals where it would change the value; is `reach` if that cannot be told */
    bool switchable;    /* false: it can only be judged in the plain form. Its `reach` may be its method's entry probe,
                         * or MT_NO_PROBE if there was no room to count at all: then any test may reach it */
    mt_indexes methods; /* the woven methods that hold a copy of it */
    uint8_t effects;    /* of its new code */
} mt_woven_mutant;

typedef struct {
    uint32_t owner; /* index into classes */
    const char *name;
    uint32_t entry;                    /* the probe that `enter` counts */
    uint32_t first_block, block_count; /* the probes that `pass` counts in its live body */
    mt_strings static_owners;          /* other classes of the project whose static fields it names */
    mt_strings static_fields;          /* of the project that it names, such as "shop.Cart.count" */
    bool may_register;   /* it calls a library, or names its static field, which may keep what it is given */
    bool reads_settings; /* the JDK's properties or default locale */
    bool is_uncounted;   /* it had no room even for `enter` */
} mt_woven_method;

typedef struct {
    const char *name; /* "shop.Cart" */
    uint32_t entry;   /* index into the project's entries */
    bool is_enum;
    bool has_unannounced_statics; /* they can change, and no initialiser runs before they do */
} mt_woven_class;

typedef struct {
    mt_strings paths;         /* per entry of the project: its copy */
    mt_woven_mutant *mutants; /* per mutant of the project; `reach` is MT_NO_PROBE unless it is to be judged */
    MT_LIST(mt_woven_method) methods;
    MT_LIST(mt_woven_class) classes; /* `beginInit` is given an index into these */
    uint32_t probe_count;
    MT_LIST(mt_probe_effects) effects; /* per probe */
} mt_weave;

/* Writes a full copy of each entry, of the same kind and file name, somewhere under `directory`. */
bool mt_weave_project(mt_weave *out, mt_arena *arena, const mt_project *project, const char *directory, mt_error *err);

/* Writes full copies, with this mutant's edits and nothing else changed, of the entries that hold it.
 * *paths gets a path per entry of the project: the copy, or the user's own where nothing changes.
 * With no mutant, every entry that is not tests is copied unchanged. Several threads may call this at once. */
bool mt_write_plain(mt_strings *paths, mt_arena *arena, const mt_project *project, const mt_mutant *mutant,
                    const char *directory, mt_error *err);
#endif
