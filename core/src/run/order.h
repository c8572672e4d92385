/* order.h: a plan as the command that has a worker run it. */
#ifndef MT_ORDER_H
#define MT_ORDER_H
#include "run/trial.h"

/* An stb_ds array, for mt_jvm_send. */
uint8_t *mt_order_of(const mt_session *session, mt_arena *arena, mt_plan plan);
#endif
