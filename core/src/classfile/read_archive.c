#include "base/files.h"
#include "classfile/archive.h"
#include "classfile/classfile.h"

#include <minizip/unzip.h>

enum { LARGEST_JAR = INT32_MAX, FREE_TO_UNPACK = 64 << 20, HIGHEST_RATIO = 200 };

/* minizip reads through these from memory. */
typedef struct {
    mt_bytes bytes;
    uint64_t at;
} memory_file;

static voidpf memory_open(voidpf file, const void *, int) {
    return file;
}

static uLong memory_read(voidpf, voidpf stream, void *into, uLong size) {
    memory_file *file = stream;
    if (size > file->bytes.size - file->at)
        size = file->bytes.size - file->at;
    memcpy(into, file->bytes.data + file->at, size);
    file->at += size;
    return size;
}

static ZPOS64_T memory_tell(voidpf, voidpf stream) {
    return ((memory_file *)stream)->at;
}

static long memory_seek(voidpf, voidpf stream, ZPOS64_T offset, int origin) {
    memory_file *file = stream;
    offset += origin == ZLIB_FILEFUNC_SEEK_END ? file->bytes.size : origin == ZLIB_FILEFUNC_SEEK_CUR ? file->at : 0;
    if (offset > file->bytes.size)
        return -1;
    file->at = offset;
    return 0;
}

/* minizip asks after a short read, and would take the end of the file for zeroes. */
static int memory_has_failed(voidpf, voidpf) {
    return true;
}

static int memory_close(voidpf, voidpf) {
    return 0;
}

static bool damaged(const char *path, const char *fault, mt_error *err) {
    return mt_fail(err, MT_BAD_INPUT, "%s is not a valid jar: %s. Rebuild it, or check the path.", path, fault);
}

static bool read_jar_file(mt_archive *jar, mt_arena *arena, unzFile zip, uint64_t *room, mt_error *err) {
    unz_file_info64 info;
    if (unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
        return damaged(jar->path, "its list of files is damaged", err);
    char *name = mt_alloc(arena, info.size_filename + 1);
    unzGetCurrentFileInfo64(zip, nullptr, name, info.size_filename, nullptr, 0, nullptr, 0);
    if (info.uncompressed_size > *room)
        return mt_fail(err, MT_UNSUPPORTED,
                       "%s unpacks to more than the limit: 2 GiB, or 64 MiB plus %d times its size. "
                       "Unpack it and give the directory instead.",
                       jar->path, HIGHEST_RATIO);
    *room -= info.uncompressed_size;

    uint8_t *data = mt_alloc(arena, info.uncompressed_size + 1);
    if (unzOpenCurrentFile(zip) != UNZ_OK ||
        unzReadCurrentFile(zip, data, info.uncompressed_size) != (int)info.uncompressed_size ||
        unzCloseCurrentFile(zip) != UNZ_OK)
        return damaged(jar->path, mt_format(arena, "%s cannot be unpacked", name), err);
    MT_PUSH(arena, jar->files, (mt_archive_file){name, {data, info.uncompressed_size}, info.dosDate});
    return true;
}

bool mt_jar_read(mt_archive *out, mt_arena *arena, mt_bytes jar, const char *path, mt_error *err) {
    enum { EMPTY_ZIP_SIZE = 22 };
    *out = (mt_archive){.path = path, .is_jar = true};
    if (jar.size == EMPTY_ZIP_SIZE && memcmp(jar.data, "PK\5\6", 4) == 0)
        return true; /* minizip takes a jar with no files for no jar */
    zlib_filefunc64_def from_memory = {memory_open, memory_read,  nullptr,           memory_tell,
                                       memory_seek, memory_close, memory_has_failed, &(memory_file){jar, 0}};
    unzFile zip = unzOpen2_64(path, &from_memory);
    if (!zip)
        return damaged(path, "it is truncated, or no zip file", err);
    uint64_t room = FREE_TO_UNPACK + (uint64_t)HIGHEST_RATIO * jar.size;
    room = room > LARGEST_JAR ? LARGEST_JAR : room;

    unz_global_info64 listed = {0};
    unzGetGlobalInfo64(zip, &listed);
    bool ok = true;
    for (int found = unzGoToFirstFile(zip); ok && found == UNZ_OK; found = unzGoToNextFile(zip))
        ok = read_jar_file(out, arena, zip, &room, err);
    unzClose(zip);
    return ok && (out->files.count >= listed.number_entry || damaged(path, "its list of files is damaged", err));
}

static bool read_directory(mt_archive *out, mt_arena *arena, const char *path, mt_error *err) {
    mt_strings names;
    *out = (mt_archive){.path = path};
    if (!mt_list_tree(&names, arena, path, err))
        return false;
    MT_EACH (name, names) {
        mt_archive_file file = {.name = *name};
        if (mt_ends(*name, ".class") &&
            !mt_read_file(&file.bytes, arena, mt_format(arena, "%s/%s", path, *name), MT_LARGEST_CLASS, err))
            return false;
        MT_PUSH(arena, out->files, file);
    }
    return true;
}

bool mt_archive_read(mt_archive *out, mt_arena *arena, const char *path, mt_error *err) {
    if (mt_is_directory(path))
        return read_directory(out, arena, path, err);
    if (!mt_is_file(path))
        return mt_fail(err, MT_BAD_INPUT, "There is no directory or jar at %s. Compile first, or check the path.",
                       path);
    mt_arena *packed = mt_arena_new();
    mt_bytes jar;
    bool ok = mt_read_file(&jar, packed, path, LARGEST_JAR, err) && mt_jar_read(out, arena, jar, path, err);
    mt_arena_free(packed);
    return ok;
}
