#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static void unlock(void *descriptor) {
    close(*(int *)descriptor);
}

/* On a file system without locks, work goes on unguarded. */
bool mt_lock_directory(mt_arena *arena, const char *directory, bool wait) {
    int *descriptor = MT_NEW(arena, int, 1);
    *descriptor = open(directory, O_RDONLY | O_CLOEXEC);
    if (*descriptor < 0)
        return true;
    mt_arena_defer(arena, unlock, descriptor);
    return flock(*descriptor, LOCK_EX | (wait ? 0 : LOCK_NB)) == 0 || errno != EWOULDBLOCK;
}
