/* wire.h: the messages between the core and a worker. Numbers are big-endian: int is 4 bytes and long 8. A text is its
 * length and UTF-8; a list is its length and items.
 *
 * To the worker, first its settings (Settings.java reads them), then commands:
 *   DISCOVER  class names
 *   RUN       flags, mutant, long fuel, case limit, chosen cases, live methods, watched probes, units' keys,
 *             units' classes, paths to reload
 *   WATCH     the project's class names, those with static fields and no initialiser; it has no answer
 *   QUIT
 *
 * From the worker, reports, each after its length and kind. A position is a unit's place in the RUN; counts are a list
 * of ints, a probe then its count. DONE ends the answer to each command. */
#ifndef MT_WIRE_H
#define MT_WIRE_H
#include "base/arena.h"

typedef enum { MT_QUIT, MT_DISCOVER, MT_RUN, MT_WATCH } mt_command;
enum {
    MT_RUN_RECORDS = 1,
    MT_RUN_STOPS_AT_FAILURE = 2,
    MT_RUN_STREAMS = 4,
    MT_RUN_WATCHES_LAPS = 8,
    MT_RUN_PAUSES = 16,
    MT_RUN_TRACES = 32,
    MT_RUN_INSPECTS = 64, /* it runs no unit, but initialises the classes */
};

/* What the loop can reach was the same in two laps, apart from text that is being built; so was that; there was no
 * other thread; none but idle ones of pools. */
enum { MT_CIRCLE_SAME_OBJECTS = 1, MT_CIRCLE_SAME_TEXT = 2, MT_CIRCLE_ALONE = 4, MT_CIRCLE_AT_REST = 8 };
enum { MT_LEFT_CHANGED = 1, MT_LEFT_DIRTY = 2 /* it could not be put back */ };
enum { MT_KEPT_REPLACED = 1, MT_KEPT_IN_SET_UP = 2 };

typedef enum {
    MT_HELLO,        /* the token */
    MT_UNIT,         /* key, name, class */
    MT_PAUSED,       /* position: a class is about to start, and waits for any int */
    MT_BEGIN,        /* position */
    MT_SPAN,         /* positions, long microseconds, long loop turns, test cases, counts */
    MT_SHARED_SPAN,  /* the same, of the set-up or tear-down of a class */
    MT_INIT,         /* woven class or -1, position, long depth among the initialisers, counts */
    MT_UNIT_SKIPPED, /* position */
    MT_UNIT_FAILED,  /* positions, cases so far, test case, failure, the classes of its causes */
    MT_UNIT_SPUN,    /* position */
    MT_KEPT,         /* positions, MT_KEPT_ flags, class, static field: one of these units left it changed */
    MT_CIRCLE,       /* MT_CIRCLE_ flags, counts: a loop came back to the same locals by way of these probes */
    MT_BUSY,         /* long microseconds of the busiest thread, 1 if no thread can ever go on */
    MT_WARNING,      /* text */
    MT_DONE,         /* what was left behind, or nothing */
    MT_BROKEN,       /* what the framework threw */
    MT_TRACE,        /* counts: each probe that the run passed */
    MT_FIELD,        /* long hash, class, static field: what an inspection left there */
    MT_OUTLINE,      /* as MT_FIELD, but rough, of what the last initialiser left */
    MT_LEFT,         /* MT_LEFT_ flags: a mutant changed a static field that no unmutated run does */
    MT_REPORT_KINDS
} mt_report_kind;

typedef struct {
    uint32_t probe, count;
} mt_count;
typedef MT_LIST(mt_count) mt_counts;

typedef struct {
    mt_report_kind kind;
    mt_indexes positions;
    const char *texts[3];
    uint64_t microseconds, turns, hash, depth;
    uint32_t number; /* test cases, or the woven class */
    mt_counts counts;
} mt_report;

/* What a report may refer to. */
typedef struct {
    uint32_t positions, probes;
} mt_wire_bounds;

typedef enum { MT_WIRE_READ, MT_WIRE_INCOMPLETE, MT_WIRE_GARBLED } mt_wire_result;

/* Takes one report off the front of *input. Mutated code shares the worker's JVM, so nothing is taken on trust. */
mt_wire_result mt_wire_read(mt_report *out, mt_arena *arena, mt_bytes *input, mt_wire_bounds bounds);

/* These append to an stb_ds array. */
void mt_wire_int(uint8_t **out, uint32_t value);
void mt_wire_long(uint8_t **out, uint64_t value);
void mt_wire_ints(uint8_t **out, mt_indexes values);
void mt_wire_text(uint8_t **out, const char *text);
void mt_wire_texts(uint8_t **out, mt_strings texts);
#endif
