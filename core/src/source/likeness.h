/* likeness.h: how well a site in the code and a spot in the source agree. */
#ifndef MT_LIKENESS_H
#define MT_LIKENESS_H
#include "mutants/scope.h"
#include "source/spots.h"

/* 0 if the site cannot have come from the spot; else more for each name that they share. */
int mt_likeness(const mt_scope *scope, uint32_t at, const mt_syntax *syntax, const mt_spot *spot);

/* 1 if the expression is true when the site's `original` holds, -1 if it is false then, and 0 if it is another test. */
int mt_sense_of(const mt_scope *scope, uint32_t at, const mt_syntax *syntax, const mt_node *condition);
/* ">=" for "<"; nullptr for what is no relation. */
const char *mt_opposite_relation(const char *relation);
/* In Kotlin, the other name that a method of the JDK has there; else its own. */
const char *mt_kotlin_name(const mt_syntax *syntax, const char *method);
#endif
