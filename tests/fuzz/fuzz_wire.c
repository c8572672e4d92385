/* The input is what a worker sends. A report that is accepted must stay within the bounds that the core relies on. */
#include "run/wire.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const mt_wire_bounds bounds = {.positions = 5, .probes = 300};
    mt_arena *arena = mt_arena_new();
    mt_report report;
    for (mt_bytes rest = {data, size}; mt_wire_read(&report, arena, &rest, bounds) == MT_WIRE_READ;) {
        assert(report.kind < MT_REPORT_KINDS && rest.data + rest.size == data + size);
        MT_EACH (position, report.positions)
            assert(*position < bounds.positions);
        MT_EACH (count, report.counts)
            assert(count->probe < bounds.probes);
        for (size_t i = 0; i < sizeof report.texts / sizeof *report.texts; i++)
            assert(!report.texts[i] || strlen(report.texts[i]) < size);
    }
    mt_arena_free(arena);
    return 0;
}
