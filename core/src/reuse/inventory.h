/* inventory.h: the classes and methods of a project, tests included, each with a digest. They are numbered as the
 * weave numbers them. */
#ifndef MT_INVENTORY_H
#define MT_INVENTORY_H
#include "classfile/table.h"
#include "mutants/project.h"

typedef struct {
    uint64_t key, shape;
    const char *name; /* "shop.Cart$Line" */
    uint32_t entry;   /* index into the project's entries */
    bool is_test;
    bool is_findable; /* a framework that scans the class path may take it up, though no class names it */
} mt_stocked_class;

typedef struct {
    uint64_t key, body;
    uint32_t owner;
    mt_indexes statics; /* the classes whose static fields it names */
    bool is_initialiser;
    bool loads_by_name; /* so what it does depends on which classes there are */
} mt_stocked_method;

typedef struct {
    const mt_project *project;
    MT_LIST(mt_stocked_class) classes;
    MT_LIST(mt_stocked_method) methods; /* those with code */
    mt_table numbers;                   /* of the methods, by their address */
} mt_inventory;

mt_inventory *mt_take_inventory(mt_arena *arena, const mt_project *project);
/* The methods that hold a copy of the mutant. */
mt_indexes mt_methods_holding(mt_inventory *inventory, mt_arena *arena, const mt_mutant *mutant);
/* `marks` is per class. Also marks each class from which a marked one can be reached by the names in class files, and
 * from a class to those that extend it. */
void mt_mark_viewers(const mt_inventory *inventory, bool *marks);
#endif
