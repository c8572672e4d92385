/* digest.h: what a class means to the JVM, as hashes that do not change when its constant pool is renumbered. */
#ifndef MT_DIGEST_H
#define MT_DIGEST_H
#include "classfile/classfile.h"

/* All that can be learnt of the class without running it. Synthetic methods, which come and go with the bodies that
 * call them, are no part of it. */
uint64_t mt_digest_shape(const mt_class *cls);
/* The method must have code. */
uint64_t mt_digest_body(const mt_class *cls, const mt_member *method, bool with_lines);
#endif
