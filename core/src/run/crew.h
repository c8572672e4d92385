/* crew.h: the threads of a run. Each drives workers with blocking calls, while the calling thread passes their news on
 * to the observer. */
#ifndef MT_CREW_H
#define MT_CREW_H
#include "run/judge.h"

typedef struct mt_crew mt_crew;

mt_crew *mt_crew_new(const mt_observer *observer);
void mt_crew_free(mt_crew *crew);

/* Calls work(context, n) on a thread of its own for each n below count. False if one failed, or on an interruption. */
bool mt_crew_work(mt_crew *crew, uint32_t count, void (*work)(void *context, uint32_t n), void *context, mt_error *err);

/* Any thread may call the rest. */
void mt_crew_fail(mt_crew *crew, const mt_error *err); /* the first failure stops the whole crew */
bool mt_crew_is_stopping(const mt_crew *crew);
void mt_crew_warn(mt_crew *crew, const char *message); /* each text only once */
bool mt_crew_has_warned_of(mt_crew *crew, const char *name);
void mt_crew_announce(mt_crew *crew, uint32_t mutant);
void mt_crew_count(mt_crew *crew, size_t done, size_t total);
void mt_crew_step(mt_crew *crew);
#endif
