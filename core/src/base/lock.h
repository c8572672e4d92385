/* lock.h: keeps two processes out of one directory. */
#ifndef MT_LOCK_H
#define MT_LOCK_H
#include "base/arena.h"

/* Holds the lock until the arena is freed or the process ends, however it ends. False if another has it. */
bool mt_lock_directory(mt_arena *arena, const char *directory, bool wait);
#endif
