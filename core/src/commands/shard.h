/* shard.h: --shard N/M keeps the mutants whose id, as a number, leaves N - 1 when divided by M. Ids are hashes, so
 * each shard gets a like share of every class, the slow ones too. */
#ifndef MT_SHARD_H
#define MT_SHARD_H
#include "commands/selection.h"

/* *out is nullptr unless the run is split. */
bool mt_shard_read(cJSON **out, mt_arena *arena, mt_choices choices, mt_error *err);
/* Drops the other shards' mutants, and notes digests of the code and the settings, which a merge compares. */
void mt_shard_apply(mt_selection *selection, mt_arena *arena);
#endif
