/* build_log.h: what a person needs of the output of a Maven or Gradle build that failed. */
#ifndef MT_BUILD_LOG_H
#define MT_BUILD_LOG_H
#include "base/arena.h"

/* Indented lines: the first errors, then the tool's own account, without stack frames and advice on its flags. */
const char *mt_gist_of_log(mt_arena *arena, const char *log);
#endif
