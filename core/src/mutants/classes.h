/* classes.h: every class of a job, with the file that it came from. */
#ifndef MT_CLASSES_H
#define MT_CLASSES_H
#include "base/index.h"
#include "classfile/archive.h"
#include "classfile/classfile.h"
#include "mutants/project.h"

typedef struct {
    const mt_class *cls;
    const char *name;        /* "shop.Cart$Line" */
    const char *source_file; /* "shop/Cart.java" */
    uint32_t entry, file;    /* indexes into the project's entries, and into that archive's files */
    uint32_t release;        /* N under META-INF/versions/N, else 0 */
    uint32_t module;
    bool is_test;
    bool is_included; /* no test, and passes every include and exclude */
} mt_unit;

/* What stands behind an mt_project. */
typedef struct {
    mt_project project;
    mt_arena *arena;
    const mt_job *job;
    MT_LIST(mt_archive) archives; /* per entry */
    MT_LIST(mt_unit) units;       /* by entry, then by file */
    mt_index *by_name;
    mt_index *source_files; /* of the classes that are no tests */
    uint64_t *operators;    /* per module: a bit for each of mt_operators */
} mt_classes;

static inline const mt_classes *mt_classes_of(const mt_project *project) {
    return (const mt_classes *)project;
}

bool mt_read_classes(mt_classes *classes, bool with_tests, mt_error *err);
/* The project's or a test's class of this name ("shop/Cart"), or nullptr. */
const mt_unit *mt_find_unit(const mt_classes *classes, const char *name);
const mt_class *mt_find_class(const mt_classes *classes, const char *name);

/* Damaged classes can extend one another in a circle. */
enum { MT_DEEPEST_HIERARCHY = 64 };

typedef struct {
    const mt_unit *unit;
    const mt_member *member;
} mt_declaration;
/* The field or method that a constant names, in the project's classes that its owner is or extends; else NULLs. */
mt_declaration mt_find_declaration(const mt_classes *classes, const mt_constant *member);
/* The project's class whose static field the instruction reads or writes, or nullptr. */
const mt_unit *mt_static_owner(const mt_classes *classes, const mt_instruction *instruction);
#endif
