/* The input is a jar. Checksums stop most changes to a file's content, so the input is tried as a manifest too. */
#include "classfile/manifest.h"

#include <assert.h>

static void relocate(mt_arena *arena, const mt_archive *jar) {
    const char *original = "/shop/lib/next.jar", *copy = "/copies/next.jar";
    const mt_archive_file *manifest = mt_manifest_with_class_path(arena, jar);
    if (manifest)
        mt_relocate_manifest(arena, jar, manifest->bytes, (mt_strings){&original, 1, 1}, (mt_strings){&copy, 1, 1});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    mt_arena *arena = mt_arena_new();
    mt_archive jar;
    mt_error err = {0};
    if (mt_jar_read(&jar, arena, (mt_bytes){data, size}, "/shop/shop.jar", &err))
        relocate(arena, &jar);
    else
        assert(err.status == MT_BAD_INPUT || err.status == MT_UNSUPPORTED);

    mt_archive_file manifest = {"META-INF/MANIFEST.MF", {(const uint8_t *)mt_copy(arena, data, size), size}, 0};
    relocate(arena, &(mt_archive){"/shop/shop.jar", true, {&manifest, 1, 1}});
    mt_arena_free(arena);
    return 0;
}
