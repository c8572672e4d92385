/* ranking.h: which test to try first: the cheap one, and the one that caught the mutant's neighbours. */
#ifndef MT_RANKING_H
#define MT_RANKING_H
#include "run/session.h"

typedef struct mt_ranking mt_ranking;

mt_ranking *mt_ranking_new(mt_session *session); /* in the session's arena */
/* Any thread may call these. */
void mt_rank(mt_ranking *ranking, mt_arena *arena, uint32_t mutant, mt_indexes units);
/* An *heir* catches a mutant only by using what an initialiser built with it. */
void mt_ranking_learn(mt_ranking *ranking, uint32_t mutant, uint32_t catcher, bool is_heir);
/* The heir that last caught a mutant of its method, or else of its class; or MT_NO_UNIT. */
uint32_t mt_last_heir(const mt_ranking *ranking, uint32_t mutant);
#endif
