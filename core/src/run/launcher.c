#include "run/launcher.h"

#include "base/files.h"

#include <minizip/unzip.h>
#include <string.h>

enum { MANIFEST_START = 4096 };

/* JUnit's jars have their manifest first or second, and their title near its top. */
static const char *start_of_manifest(mt_arena *arena, const char *path) {
    char text[MANIFEST_START], name[32];
    int size = 0;
    unzFile jar = mt_is_file(path) ? unzOpen64(path) : nullptr;
    for (int entry = 0; jar && entry < 4 && size <= 0; entry++, unzGoToNextFile(jar)) {
        if (unzGetCurrentFileInfo64(jar, nullptr, name, sizeof name, nullptr, 0, nullptr, 0) == UNZ_OK &&
            strncmp(name, "META-INF/MANIFEST.MF", sizeof name) == 0 && unzOpenCurrentFile(jar) == UNZ_OK) {
            size = unzReadCurrentFile(jar, text, sizeof text);
            unzCloseCurrentFile(jar);
        }
    }
    if (jar)
        unzClose(jar);
    return mt_copy(arena, text, size > 0 ? (size_t)size : 0);
}

static const char *attribute(mt_arena *arena, const char *manifest, const char *name) {
    const char *found = strstr(manifest, name);
    return found ? mt_copy(arena, found + strlen(name), strcspn(found + strlen(name), "\r\n")) : "";
}

bool mt_find_launcher(mt_launcher *out, mt_arena *arena, const char *home, const mt_suite *suite, mt_error *err) {
    const mt_strings paths[] = {suite->module_path, suite->class_path};
    const char *version = nullptr;
    *out = (mt_launcher){0};
    for (size_t kind = 0; kind < 2; kind++) {
        MT_EACH (path, paths[kind]) {
            const char *manifest = start_of_manifest(arena, *path);
            const char *title = attribute(arena, manifest, "\nImplementation-Title: ");
            if (strcmp(title, "junit-platform-launcher") == 0)
                return true;
            if (!version && strcmp(title, "junit-platform-engine") == 0) {
                version = attribute(arena, manifest, "\nImplementation-Version: ");
                out->on_module_path = kind == 0;
            }
        }
    }
    if (!version)
        return true;
    mt_strings numbers = mt_split(arena, version, '.');
    numbers.count = numbers.count > 2 ? 2 : numbers.count;
    out->jar = mt_format(arena, "%s/share/mutastic/launchers/junit-platform-launcher-%s.jar", home,
                         mt_join(arena, numbers, "."));
    return mt_is_file(out->jar) ||
           mt_fail(err, MT_UNSUPPORTED,
                   "The tests use JUnit Platform %s, for which this version has no launcher. Add "
                   "org.junit.platform:junit-platform-launcher:%s to their class path.",
                   version, version);
}
