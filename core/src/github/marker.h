/* marker.h: the hidden line of an issue's body that holds its state: `<!-- mutastic-score JSON -->`. */
#ifndef MT_MARKER_H
#define MT_MARKER_H
#include "base/json.h"

enum { MT_MARKER_VERSION = 1 };

/* The first valid one in the body, or nullptr. */
const cJSON *mt_marker_read(mt_arena *arena, const char *body);
/* Without a line end. Each record's list of methods is cut to about `list_bytes`, keeping the highest counts. */
const char *mt_marker_line(mt_arena *arena, const cJSON *marker, size_t list_bytes);
/* The highest count that a method missing from the record's list can have had: 0 unless the list was cut. */
size_t mt_most_unlisted(const cJSON *record);
#endif
