/* methods.h: what kind of method this is, and which are never mutated. */
#ifndef MT_METHODS_H
#define MT_METHODS_H
#include "classfile/classfile.h"

bool mt_is_lambda(const mt_member *method);
/* The method of the class that first makes this lambda, or nullptr. */
const mt_member *mt_lambda_creator(const mt_class *cls, const mt_member *lambda);
/* The method whose source holds this one: itself, unless it is a lambda. */
const mt_member *mt_written_in(const mt_class *cls, const mt_member *method);
bool mt_is_kotlin_inline(const mt_member *method);
/* Whether this is the copy, made for one call, of an object or lambda in a Kotlin inline function. */
static inline bool mt_is_inlined_object(const mt_class *cls) {
    return strstr(cls->name, "$$inlined$") != nullptr;
}

/* False for constructors, initialisers, what every enum and record is given, and what only the compiler calls. */
bool mt_is_mutable(const mt_class *cls, const mt_member *method);
#endif
