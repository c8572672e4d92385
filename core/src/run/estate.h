/* estate.h: what a mutant leaves behind in the classes whose initialisers it changes. A warm worker runs those
 * initialisers in new class loaders, once with the mutant and once without, and the static fields are compared. */
#ifndef MT_ESTATE_H
#define MT_ESTATE_H
#include "run/session.h"

typedef struct {
    mt_indexes classes; /* woven ones, of which anything may differ */
    bool *is_reader;    /* per woven method: it names a field that differs; or nullptr */
    bool is_empty;      /* no field differs */
    bool is_unbounded;  /* the mutant leads into code that may leave something with a library */
} mt_estate;

/* What the recording alone says. */
mt_estate mt_presume_estate(const mt_session *session, mt_arena *arena, uint32_t mutant);
/* The same if the comparison cannot be made. */
mt_estate mt_inspect_estate(mt_lane *lane, mt_arena *arena, uint32_t mutant);
#endif
