/* build_tool.h: which build tool a directory belongs to, and the command that makes it describe its tests. */
#ifndef MT_BUILD_TOOL_H
#define MT_BUILD_TOOL_H
#include "config/ask_build.h"

typedef struct {
    const char *name;      /* "Maven" */
    const char *program;   /* "mvn", to be found on the PATH */
    const char *wrapper;   /* the build's own mvnw or gradlew, or nullptr */
    const char *directory; /* where it starts */
    const char *goal;      /* the phase or task, which comes last */
    mt_strings arguments;
    const char *outdated; /* the version that gradlew starts, if it is older than we support; else nullptr */
} mt_build_tool;

/* The command has the bridge leave its answer in `answer_folder`, as Job.java says. */
bool mt_find_build_tool(mt_build_tool *out, mt_arena *arena, const mt_build_question *question,
                        const char *answer_folder, mt_error *err);
#endif
