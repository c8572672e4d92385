/* The input is a job file. It is refused in words, or each of its suites belongs to a module. */
#include "config/job_file.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    mt_arena *arena = mt_arena_new();
    mt_bytes json = {(const uint8_t *)mt_copy(arena, data, size), size}; /* with a NUL after it, as a file is read */
    mt_job job;
    mt_error err = {0};
    if (mt_job_parse(&job, arena, json, "/shop/job.json", &err))
        MT_EACH (suite, job.suites)
            assert(suite->module < job.modules.count && suite->working_dir[0] == '/');
    else
        assert(err.status == MT_BAD_INPUT || err.status == MT_UNSUPPORTED);
    mt_arena_free(arena);
    return 0;
}
