#include "base/files.h"
#include "classfile/archive.h"
#include "classfile/names.h"

#include <minizip/zip.h>
#include <strings.h>
#include <uv.h>

static bool cannot_write(const mt_archive_copy *copy, mt_error *err) {
    return mt_fail(err, MT_BAD_INPUT, "Cannot write %s. Check that its folder is writable and has room.", copy->path);
}

bool mt_copy_begin(mt_archive_copy *copy, const mt_archive *source, const char *path, mt_error *err) {
    *copy = (mt_archive_copy){.source = source, .path = path};
    if (!source->is_jar)
        return mt_make_directories(path, err);
    copy->zip = zipOpen64(path, APPEND_STATUS_CREATE);
    return copy->zip || cannot_write(copy, err);
}

static bool is_signature(const char *name) {
    static const char folder[] = "META-INF/";
    if (strncasecmp(name, folder, strlen(folder)) != 0 || strchr(name + strlen(folder), '/'))
        return false;
    static const char *const endings[] = {".SF", ".RSA", ".DSA", ".EC"};
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < sizeof endings / sizeof *endings; i++)
        if (strcasecmp(dot, endings[i]) == 0)
            return true;
    return strncasecmp(name + strlen(folder), "SIG-", 4) == 0;
}

static bool add_to_jar(zipFile zip, const mt_archive_file *file, mt_bytes bytes) {
    enum { STORED = 0, NAME_IS_UTF8 = 1 << 11 };
    zip_fileinfo info = {.dosDate = file->dos_time};
    return zipOpenNewFileInZip4(zip, file->name, &info, nullptr, 0, nullptr, 0, nullptr, STORED, 0, false, 0, 0, 0,
                                nullptr, 0, 0, NAME_IS_UTF8) == ZIP_OK &&
           zipWriteInFileInZip(zip, bytes.data, bytes.size) == ZIP_OK && zipCloseFileInZip(zip) == ZIP_OK;
}

/* A copy and never a link, since tests write to their resources. */
static bool copy_from_disk(const char *from, const char *to, mt_error *err) {
    uv_fs_t request;
    int cause = uv_fs_copyfile(nullptr, &request, from, to, UV_FS_COPYFILE_FICLONE, nullptr);
    uv_fs_req_cleanup(&request);
    return !cause || mt_fail(err, MT_BAD_INPUT, "Cannot copy %s to %s: %s. Check its permissions and the room left.",
                             from, to, uv_strerror(cause));
}

bool mt_copy_file(mt_archive_copy *copy, const mt_archive_file *file, mt_bytes bytes, mt_error *err) {
    if (copy->zip)
        return is_signature(file->name) || add_to_jar(copy->zip, file, bytes) || cannot_write(copy, err);
    mt_arena *arena = mt_arena_new();
    const char *path = mt_format(arena, "%s/%s", copy->path, file->name);
    bool ok = bytes.data ? mt_write_file(path, bytes, err)
              : mt_ends(file->name, "/")
                  ? mt_make_directories(mt_copy(arena, path, strlen(path) - 1), err)
                  : copy_from_disk(mt_format(arena, "%s/%s", copy->source->path, file->name), path, err);
    mt_arena_free(arena);
    return ok;
}

bool mt_copy_end(mt_archive_copy *copy, bool ok, mt_error *err) {
    bool closed = !copy->zip || zipClose(copy->zip, nullptr) == ZIP_OK;
    return ok && (closed || cannot_write(copy, err));
}
