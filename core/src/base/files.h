/* files.h: the file system, on libuv. Each failure names the path. */
#ifndef MT_FILES_H
#define MT_FILES_H
#include "base/arena.h"
#include "base/error.h"

bool mt_is_directory(const char *path);
bool mt_is_file(const char *path);
double mt_modified(const char *path); /* grows with the time of its last change; 0 if there is no such file */
const char *mt_real_path(mt_arena *arena, const char *path); /* with links resolved; itself if it does not exist */
const char *mt_base_name(const char *path);

/* `path` taken from the absolute directory `base`, without "." and ".." parts. Links are not resolved. */
const char *mt_absolute(mt_arena *arena, const char *base, const char *path);
/* The way from the directory `base` to `path`, both as mt_absolute gives them. */
const char *mt_relative(mt_arena *arena, const char *base, const char *path);

/* A NUL follows the bytes. A file over `limit` bytes is refused unread. */
bool mt_read_file(mt_bytes *out, mt_arena *arena, const char *path, size_t limit, mt_error *err);
/* For scratch files: a failure may leave part of one. */
bool mt_write_file(const char *path, mt_bytes bytes, mt_error *err);
/* For files that users keep: the whole new content, or the old. */
bool mt_replace_file(const char *path, mt_bytes bytes, mt_error *err);
bool mt_make_directories(const char *path, mt_error *err);
/* As much as can be removed. Links are removed, not followed. */
void mt_remove_tree(const char *path);

/* Every file and directory under `root`, relative to it, parents first, in a fixed order.
 * The name of a directory ends in '/'. Links are followed. */
bool mt_list_tree(mt_strings *out, mt_arena *arena, const char *root, mt_error *err);
/* The same, without what `wants` turns down, nor what lies under that. */
typedef struct {
    bool (*wants)(void *context, const char *path, bool is_directory);
    void *context;
} mt_tree_filter;
bool mt_list_part_of_tree(mt_strings *out, mt_arena *arena, const char *root, mt_tree_filter filter, mt_error *err);
#endif
