/* git.h: asks the git command. */
#ifndef MT_GIT_H
#define MT_GIT_H
#include "base/arena.h"
#include "base/error.h"

typedef struct {
    bool succeeded;
    const char *output, *complaint; /* without their last line end */
} mt_git_answer;

/* Fails only if git cannot be started. */
bool mt_ask_git(mt_git_answer *out, mt_arena *arena, const char *directory, mt_strings arguments, mt_error *err);
#endif
