/* again.h: the recording's later runs, in the JVMs of the first two. A second run shows which units can run twice and
 * what only a first run does; where it differs, further runs tell that from chance. A slow unit is spared them if it
 * left nothing changed, and other units have shown that all the code that it passed behaves the same a second time. */
#ifndef MT_AGAIN_H
#define MT_AGAIN_H
#include "run/record.h"

/* Fills the recording's `second` and `third`, with one arena for each of so many lanes. */
bool mt_record_again(mt_session *session, mt_recording *recording, mt_arena **arenas, uint32_t lanes, mt_error *err);
#endif
