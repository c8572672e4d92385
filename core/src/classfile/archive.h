/* archive.h: the files of a class path entry, which is a directory or a jar. */
#ifndef MT_ARCHIVE_H
#define MT_ARCHIVE_H
#include "base/arena.h"
#include "base/error.h"

typedef struct {
    const char *name;  /* "shop/Cart.class"; a directory's ends in '/' */
    mt_bytes bytes;    /* `data` is nullptr for what stays on disk: in a directory, all but class files */
    uint32_t dos_time; /* in a jar */
} mt_archive_file;

typedef struct {
    const char *path;
    bool is_jar;
    MT_LIST(mt_archive_file) files;
} mt_archive;

bool mt_archive_read(mt_archive *out, mt_arena *arena, const char *path, mt_error *err);
/* A jar that is already in memory. It is refused if it is over 2 GiB, or unpacks to more than that, or to more than
 * 64 MiB plus 200 times its size. */
bool mt_jar_read(mt_archive *out, mt_arena *arena, mt_bytes jar, const char *path, mt_error *err);

/* Writes a copy, of the same kind, one file at a time. A jar is stored uncompressed and without its signatures. */
typedef struct {
    const mt_archive *source;
    const char *path;
    void *zip;
} mt_archive_copy;

bool mt_copy_begin(mt_archive_copy *copy, const mt_archive *source, const char *path, mt_error *err);
/* `bytes` are the file's own, or those to take their place. */
bool mt_copy_file(mt_archive_copy *copy, const mt_archive_file *file, mt_bytes bytes, mt_error *err);
/* Call it after each mt_copy_begin. `ok` says whether all went well so far, and an earlier error is kept. */
bool mt_copy_end(mt_archive_copy *copy, bool ok, mt_error *err);
#endif
