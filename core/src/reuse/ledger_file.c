#include "reuse/ledger_file.h"

#include "base/files.h"
#include "classfile/bytes.h"
#include "classfile/hash.h"

enum { LARGEST_FILE = 1 << 30, CHECKSUM_BYTES = 8 };

/* The same functions describe the format for reading and for writing. */
typedef struct {
    bool is_reading;
    mt_arena *arena;
    mt_reader in;
    mt_buffer out;
} stream;

static void pass_number(stream *io, uint32_t *number) {
    if (io->is_reading)
        *number = mt_u4(&io->in);
    else
        mt_put4(&io->out, *number);
}

static void pass_below(stream *io, uint32_t *number, size_t limit) {
    pass_number(io, number);
    io->in.ran_out |= *number >= limit;
}

static void pass_flag(stream *io, bool *flag) {
    uint32_t number = *flag;
    pass_number(io, &number);
    *flag = number;
}

static void pass_eight_bytes(stream *io, void *value) {
    mt_bytes read = io->is_reading ? mt_read_bytes(&io->in, 8) : (mt_bytes){0};
    if (read.size)
        memcpy(value, read.data, 8);
    else if (!io->is_reading)
        mt_put_bytes(&io->out, value, 8);
}

/* nullptr reads back as nullptr. */
static void pass_text(stream *io, const char **text) {
    uint32_t size = *text ? strlen(*text) + 1 : 0;
    pass_number(io, &size);
    if (!io->is_reading && *text) {
        mt_put_bytes(&io->out, *text, size);
    } else if (size) {
        mt_bytes bytes = mt_read_bytes(&io->in, size);
        *text = mt_copy(io->arena, bytes.data, bytes.size);
    }
}

static void pass_name(stream *io, const char **name) {
    pass_text(io, name);
    io->in.ran_out |= !*name;
}

static size_t pass_count(stream *io, size_t count) {
    uint32_t number = count;
    pass_number(io, &number);
    io->in.ran_out |= io->is_reading && number > (size_t)(io->in.end - io->in.at) / 4;
    return io->is_reading && io->in.ran_out ? 0 : number;
}

/* Passes the list's length, and makes room for its items if they are to be read. */
#define PASS_LENGTH(io, list)                                                                                          \
    do {                                                                                                               \
        (list).count = (list).capacity = pass_count(io, (list).count);                                                 \
        if ((io)->is_reading)                                                                                          \
            (list).items = mt_alloc((io)->arena, (list).count * sizeof *(list).items);                                 \
    } while (0)

static void pass_indexes(stream *io, mt_indexes *indexes, size_t limit) {
    PASS_LENGTH(io, *indexes);
    MT_EACH (index, *indexes)
        pass_below(io, index, limit);
}

static void pass_prints(stream *io, mt_prints *prints) {
    PASS_LENGTH(io, *prints);
    MT_EACH (print, *prints) {
        pass_eight_bytes(io, &print->key);
        pass_eight_bytes(io, &print->digest);
        pass_number(io, &print->flags);
    }
}

static void pass_entry(stream *io, mt_ledger_entry *entry, const mt_stored_ledger *stored) {
    pass_name(io, &entry->id);
    pass_below(io, &entry->method, stored->methods.count);
    pass_number(io, &entry->made_in);
    pass_indexes(io, &entry->reached_by, stored->tests.count);
    pass_indexes(io, &entry->changed_by, stored->tests.count);
    pass_below(io, &entry->finding, MT_FOUND_TIMED_OUT + 1);
    pass_number(io, &entry->catcher);
    io->in.ran_out |= entry->catcher != MT_UNKNOWN && entry->catcher >= stored->tests.count;
    pass_text(io, &entry->catcher_name);
    pass_text(io, &entry->reason);
    pass_text(io, &entry->fresh_jvm);
    pass_indexes(io, &entry->trace, stored->methods.count);
    pass_flag(io, &entry->is_traced);
    pass_flag(io, &entry->is_wide);
    pass_flag(io, &entry->is_in_doubt);
}

static void pass_ledger(stream *io, mt_stored_ledger *stored) {
    pass_below(io, &stored->run, MT_UNKNOWN - 1);
    pass_flag(io, &stored->is_entangled);
    pass_prints(io, &stored->surroundings);
    pass_prints(io, &stored->classes);
    pass_prints(io, &stored->methods);
    PASS_LENGTH(io, stored->tests);
    MT_EACH (test, stored->tests) {
        pass_name(io, &test->name);
        pass_number(io, &test->cases);
        pass_eight_bytes(io, &test->seconds);
    }
    PASS_LENGTH(io, stored->groups);
    MT_EACH (group, stored->groups) {
        pass_name(io, &group->name);
        pass_indexes(io, &group->tests, stored->tests.count);
        pass_indexes(io, &group->methods, stored->methods.count);
        pass_indexes(io, &group->builds, stored->classes.count);
        pass_number(io, &group->changed_in);
        pass_number(io, &group->exposed_in);
        pass_flag(io, &group->is_recorded);
        pass_flag(io, &group->has_run_again);
        pass_flag(io, &group->is_doubtful);
    }
    PASS_LENGTH(io, stored->entries);
    MT_EACH (entry, stored->entries)
        pass_entry(io, entry, stored);
}

bool mt_ledger_read(mt_stored_ledger *out, mt_arena *arena, const char *path) {
    mt_bytes bytes;
    mt_error unread;
    *out = (mt_stored_ledger){0};
    if (!mt_read_file(&bytes, arena, path, LARGEST_FILE, &unread) || bytes.size < CHECKSUM_BYTES)
        return false;
    bytes.size -= CHECKSUM_BYTES;
    uint64_t checksum = XXH3_64bits(bytes.data, bytes.size);
    if (memcmp(&checksum, bytes.data + bytes.size, CHECKSUM_BYTES) != 0)
        return false;
    stream io = {.is_reading = true, .arena = arena, .in = mt_reader_of(bytes)};
    pass_ledger(&io, out);
    return !io.in.ran_out && io.in.at == io.in.end;
}

static void take_prints(mt_stored_ledger *stored, mt_arena *arena, const mt_ledger *ledger) {
    const mt_inventory *inventory = ledger->inventory;
    MT_EACH (each, ledger->surroundings)
        MT_PUSH(arena, stored->surroundings, (mt_print){mt_hash_text(0, each->name), each->digest, 0});
    MT_EACH (cls, inventory->classes)
        MT_PUSH(arena, stored->classes,
                (mt_print){cls->key, cls->shape,
                           cls->is_findable * MT_WAS_FINDABLE | cls->is_test * MT_WAS_TEST |
                               ledger->is_in_view[cls - inventory->classes.items] * MT_WAS_IN_VIEW});
    MT_EACH (method, inventory->methods)
        MT_PUSH(arena, stored->methods,
                (mt_print){method->key, method->body, ledger->roles[method - inventory->methods.items]});
}

bool mt_ledger_write(const mt_ledger *ledger, const char *path, mt_error *err) {
    mt_arena *arena = mt_arena_new();
    mt_stored_ledger stored = {.run = ledger->run,
                               .is_entangled = ledger->is_entangled,
                               .groups = {ledger->groups.items, ledger->groups.count, 0},
                               .tests = {ledger->tests.items, ledger->tests.count, 0}};
    take_prints(&stored, arena, ledger);
    MT_EACH (entry, ledger->entries)
        if ((*entry)->method != MT_UNKNOWN && ((*entry)->made_in || (*entry)->catcher_name))
            MT_PUSH(arena, stored.entries, **entry);
    stream io = {.arena = arena, .out.arena = arena};
    pass_ledger(&io, &stored);
    uint64_t checksum = XXH3_64bits(io.out.data, io.out.size);
    pass_eight_bytes(&io, &checksum);
    bool written = mt_make_directories(mt_absolute(arena, path, ".."), err) &&
                   mt_replace_file(path, (mt_bytes){io.out.data, io.out.size}, err);
    mt_arena_free(arena);
    return written;
}
