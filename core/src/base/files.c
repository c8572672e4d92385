#include "base/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

enum { DEEPEST_TREE = 200 };

static uv_stat_t status_of(const char *path) {
    uv_fs_t request;
    uv_stat_t status = uv_fs_stat(nullptr, &request, path, nullptr) == 0 ? request.statbuf : (uv_stat_t){0};
    uv_fs_req_cleanup(&request);
    return status;
}

bool mt_is_directory(const char *path) {
    return (status_of(path).st_mode & S_IFMT) == S_IFDIR;
}

bool mt_is_file(const char *path) {
    return (status_of(path).st_mode & S_IFMT) == S_IFREG;
}

const char *mt_absolute(mt_arena *arena, const char *base, const char *path) {
    mt_strings kept = {0}, parts = mt_split(arena, *path == '/' ? path : mt_format(arena, "%s/%s", base, path), '/');
    MT_EACH (part, parts) {
        if (strcmp(*part, "..") == 0)
            kept.count -= kept.count > 0;
        else if (strcmp(*part, ".") != 0)
            MT_PUSH(arena, kept, *part);
    }
    return mt_format(arena, "/%s", mt_join(arena, kept, "/"));
}

const char *mt_relative(mt_arena *arena, const char *base, const char *path) {
    mt_strings from = mt_split(arena, base, '/'), to = mt_split(arena, path, '/'), way = {0};
    size_t shared = 0;
    while (shared < from.count && shared < to.count && strcmp(from.items[shared], to.items[shared]) == 0)
        shared++;
    for (size_t i = shared; i < from.count; i++)
        MT_PUSH(arena, way, "..");
    for (size_t i = shared; i < to.count; i++)
        MT_PUSH(arena, way, to.items[i]);
    return way.count ? mt_join(arena, way, "/") : ".";
}

bool mt_read_file(mt_bytes *out, mt_arena *arena, const char *path, size_t limit, mt_error *err) {
    uv_stat_t status = status_of(path);
    if (status.st_mode && (status.st_mode & S_IFMT) != S_IFREG)
        return mt_fail(err, MT_BAD_INPUT, "%s is not a file. Check the path.", path);
    if (status.st_size > limit)
        return mt_fail(err, MT_UNSUPPORTED, "%s is over the limit of %zu bytes. Check that it is the right file.", path,
                       limit);
    FILE *file = fopen(path, "rb");
    if (!file)
        return mt_fail(err, MT_BAD_INPUT, "Cannot read %s: %s. Check the path and its permissions.", path,
                       strerror(errno));
    uint8_t *data = mt_alloc(arena, status.st_size + 1);
    *out = (mt_bytes){data, fread(data, 1, status.st_size, file)};
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    return !cause || mt_fail(err, MT_BAD_INPUT, "Cannot read %s: %s. Check the disk.", path, strerror(cause));
}

static bool cannot_write(const char *path, const char *cause, mt_error *err) {
    return mt_fail(err, MT_BAD_INPUT, "Cannot write %s: %s. Check that its folder is writable and has room.", path,
                   cause);
}

/* Returns errno. */
static int write_bytes(const char *path, mt_bytes bytes) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return errno;
    int cause = bytes.size && fwrite(bytes.data, bytes.size, 1, file) != 1 ? errno : 0;
    return fclose(file) != 0 && !cause ? errno : cause;
}

bool mt_write_file(const char *path, mt_bytes bytes, mt_error *err) {
    int cause = write_bytes(path, bytes);
    return !cause || cannot_write(path, strerror(cause), err);
}

bool mt_replace_file(const char *path, mt_bytes bytes, mt_error *err) {
    if (status_of(path).st_mode && !mt_is_file(path))
        return mt_fail(err, MT_BAD_INPUT, "Cannot write %s: it is not a plain file. Choose another path.", path);
    mt_arena *arena = mt_arena_new();
    const char *draft = mt_format(arena, "%s.%d.tmp", path, (int)uv_os_getpid());
    uv_fs_t request;
    int cause = uv_translate_sys_error(write_bytes(draft, bytes));
    if (!cause) {
        cause = uv_fs_rename(nullptr, &request, draft, path, nullptr);
        uv_fs_req_cleanup(&request);
    }
    if (cause)
        remove(draft);
    mt_arena_free(arena);
    return !cause || cannot_write(path, uv_strerror(cause), err);
}

bool mt_make_directories(const char *path, mt_error *err) {
    if (mt_is_directory(path))
        return true;
    const char *slash = strrchr(path, '/');
    mt_arena *arena = mt_arena_new();
    bool has_parent = !slash || slash == path || mt_make_directories(mt_copy(arena, path, slash - path), err);
    mt_arena_free(arena);
    if (!has_parent)
        return false;
    uv_fs_t request;
    int cause = uv_fs_mkdir(nullptr, &request, path, 0777, nullptr);
    uv_fs_req_cleanup(&request);
    return !cause || mt_is_directory(path) || cannot_write(path, uv_strerror(cause), err);
}

void mt_remove_tree(const char *path) {
    uv_fs_t request;
    bool is_directory =
        uv_fs_lstat(nullptr, &request, path, nullptr) == 0 && (request.statbuf.st_mode & S_IFMT) == S_IFDIR;
    uv_fs_req_cleanup(&request);
    if (is_directory) {
        mt_arena *arena = mt_arena_new();
        uv_dirent_t child;
        if (uv_fs_scandir(nullptr, &request, path, 0, nullptr) >= 0)
            while (uv_fs_scandir_next(&request, &child) == 0)
                mt_remove_tree(mt_format(arena, "%s/%s", path, child.name));
        uv_fs_req_cleanup(&request);
        mt_arena_free(arena);
    }
    remove(path);
}

static bool list_under(mt_strings *out, mt_arena *arena, const char *root, const char *prefix, int depth,
                       mt_tree_filter filter, mt_error *err) {
    const char *directory = mt_format(arena, "%s/%s", root, prefix);
    if (depth > DEEPEST_TREE)
        return mt_fail(err, MT_UNSUPPORTED, "%s is nested more than %d folders deep. Remove the deep folders.", root,
                       DEEPEST_TREE);
    uv_fs_t request;
    uv_dirent_t child;
    int found = uv_fs_scandir(nullptr, &request, directory, 0, nullptr);
    bool ok = found >= 0 || mt_fail(err, MT_BAD_INPUT, "Cannot read %s: %s. Check the path and its permissions.",
                                    directory, uv_strerror(found));
    while (ok && uv_fs_scandir_next(&request, &child) == 0) {
        const char *path = mt_format(arena, "%s%s", directory, child.name);
        uint64_t type = child.type == UV_DIRENT_FILE ? S_IFREG : status_of(path).st_mode & S_IFMT;
        if ((type != S_IFREG && type != S_IFDIR) ||
            (filter.wants && !filter.wants(filter.context, path, type == S_IFDIR)))
            continue;
        const char *name = mt_format(arena, "%s%s%s", prefix, child.name, type == S_IFDIR ? "/" : "");
        MT_PUSH(arena, *out, name);
        ok = type == S_IFREG || list_under(out, arena, root, name, depth + 1, filter, err);
    }
    uv_fs_req_cleanup(&request);
    return ok;
}

bool mt_list_part_of_tree(mt_strings *out, mt_arena *arena, const char *root, mt_tree_filter filter, mt_error *err) {
    *out = (mt_strings){0};
    return list_under(out, arena, root, "", 0, filter, err);
}

bool mt_list_tree(mt_strings *out, mt_arena *arena, const char *root, mt_error *err) {
    return mt_list_part_of_tree(out, arena, root, (mt_tree_filter){0}, err);
}

double mt_modified(const char *path) {
    uv_fs_t request;
    uv_timespec_t time =
        uv_fs_stat(nullptr, &request, path, nullptr) == 0 ? request.statbuf.st_mtim : (uv_timespec_t){-1, 0};
    uv_fs_req_cleanup(&request);
    return 1 + (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

const char *mt_real_path(mt_arena *arena, const char *path) {
    uv_fs_t request;
    const char *real = uv_fs_realpath(nullptr, &request, path, nullptr) == 0 ? mt_strdup(arena, request.ptr) : path;
    uv_fs_req_cleanup(&request);
    return real;
}

const char *mt_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
