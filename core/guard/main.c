/* The guard outlives the core, however that ends, to stop its workers and remove its scratch folder.
 * usage: guard SCRATCH. Each line of input is "+PID" or "-PID"; the input ends when the core does. */
#include "base/containers.h"
#include "base/files.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

enum { DYING_MILLISECONDS = 100 };

int main(int count, char **arguments) {
    if (count != 2)
        return 2;
    /* Whoever ends a whole tree of processes must not end this one before its work. */
    signal(SIGHUP, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    int *workers = nullptr;
    char line[32];
    while (fgets(line, sizeof line, stdin)) {
        int pid = (int)strtol(line + 1, nullptr, 10);
        if (line[0] == '+' && pid > 1)
            arrput(workers, pid);
        for (ptrdiff_t i = 0; line[0] == '-' && i < arrlen(workers); i++)
            if (workers[i] == pid)
                arrdelswap(workers, i);
    }
    for (ptrdiff_t i = 0; i < arrlen(workers); i++)
        uv_kill(-workers[i], SIGKILL);
    if (arrlen(workers))
        uv_sleep(DYING_MILLISECONDS);
    arrfree(workers);
    mt_remove_tree(arguments[1]);
    return 0;
}
