/* Full copies of entries. Each has a numbered folder, so that it keeps its file name. */
#include "base/files.h"
#include "classfile/manifest.h"
#include "mutants/weave/method.h"

typedef struct {
    const mt_classes *classes;
    mt_class_writer *write;
    void *context;
    mt_strings originals, copies;
    size_t next_unit;
} copier;

static const mt_unit *unit_in(copier *work, uint32_t entry, uint32_t file) {
    for (; work->next_unit < work->classes->units.count; work->next_unit++) {
        const mt_unit *unit = &work->classes->units.items[work->next_unit];
        if (unit->entry > entry || (unit->entry == entry && unit->file >= file))
            return unit->entry == entry && unit->file == file ? unit : nullptr;
    }
    return nullptr;
}

static bool copy_entry(copier *work, mt_arena *arena, uint32_t entry, mt_error *err) {
    const mt_archive *archive = &work->classes->archives.items[entry];
    const mt_archive_file *manifest = mt_manifest_with_class_path(arena, archive);
    const char *path = work->copies.items[entry];
    mt_archive_copy copy = {0};
    mt_remove_tree(path);
    bool ok = mt_make_directories(mt_absolute(arena, path, ".."), err) && mt_copy_begin(&copy, archive, path, err);
    for (uint32_t i = 0; ok && i < archive->files.count; i++) {
        const mt_archive_file *file = &archive->files.items[i];
        const mt_unit *unit = unit_in(work, entry, i);
        mt_arena *scratch = mt_arena_new();
        mt_bytes bytes = {0};
        if (file == manifest)
            bytes = mt_relocate_manifest(scratch, archive, file->bytes, work->originals, work->copies);
        ok = (!unit || work->write(work->context, scratch, unit, &bytes, err)) &&
             mt_copy_file(&copy, file, bytes.size ? bytes : file->bytes, err);
        mt_arena_free(scratch);
    }
    return mt_copy_end(&copy, ok, err);
}

bool mt_copy_entries(mt_strings *paths, mt_arena *arena, const mt_classes *classes, const bool *wanted,
                     const char *directory, mt_class_writer *write, void *context, mt_error *err) {
    copier work = {.classes = classes, .write = write, .context = context};
    for (size_t entry = 0; entry < classes->archives.count; entry++) {
        const mt_archive *archive = &classes->archives.items[entry];
        const char *slash = strrchr(archive->path, '/');
        /* The user's own jar would bring the user's own neighbours with it, ahead of their copies. */
        bool is_copied = wanted[entry] || mt_manifest_with_class_path(arena, archive);
        MT_PUSH(arena, work.originals, archive->path);
        MT_PUSH(arena, work.copies,
                is_copied ? mt_format(arena, "%s/%zu/%s", directory, entry, slash ? slash + 1 : archive->path)
                          : archive->path);
    }
    *paths = work.copies;
    for (size_t entry = 0; entry < work.copies.count; entry++)
        if (work.copies.items[entry] != work.originals.items[entry] && !copy_entry(&work, arena, entry, err))
            return false;
    return true;
}
