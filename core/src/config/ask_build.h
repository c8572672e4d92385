/* ask_build.h: gets a job from a Maven or Gradle build. The build compiles what its tests need and runs none of them.
 * Its files are not edited, and nothing of ours enters its repositories. */
#ifndef MT_ASK_BUILD_H
#define MT_ASK_BUILD_H
#include "base/arena.h"
#include "base/error.h"

#include <stdatomic.h>

/* Any member may be nullptr. */
typedef struct {
    void (*starting)(void *context, const char *tool);
    void *context;
    const atomic_bool *interrupted;
} mt_build_watcher;

typedef struct {
    const char *home;      /* the installation */
    const char *directory; /* absolute: a whole build, or one module of it */
    mt_strings suites;     /* empty: the usual tests */
    mt_strings arguments;  /* the user's, for the build tool */
    mt_build_watcher watcher;
} mt_build_question;

/* *job_file is removed when the arena is freed. */
bool mt_ask_build(const char **job_file, mt_strings *warnings, mt_arena *arena, mt_build_question question,
                  mt_error *err);
#endif
