#include "classfile/manifest.h"

#include "base/files.h"
#include "classfile/bytes.h"
#include "classfile/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static const char HEADER[] = "Class-Path: ";
enum { LONGEST_LINE = 70 };

typedef struct {
    const char *start, *end; /* of the header with its continuation lines; `start` is nullptr if there is none */
    const char *value;
} header;

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    line += *line == '\r';
    return line + (*line == '\n');
}

/* The main section ends at the first blank line. */
static header find_class_path(mt_arena *arena, const char *line) {
    while (strcspn(line, "\r\n") && strncasecmp(line, HEADER, strlen(HEADER)) != 0)
        line = next_line(line);
    if (!strcspn(line, "\r\n"))
        return (header){0};
    header found = {.start = line};
    mt_buffer value = {.arena = arena};
    for (size_t indent = strlen(HEADER); line == found.start || *line == ' '; line = next_line(line), indent = 1)
        mt_put_bytes(&value, line + indent, strcspn(line + indent, "\r\n"));
    found.end = line;
    found.value = mt_copy(arena, value.data, value.size);
    return found;
}

const mt_archive_file *mt_manifest_with_class_path(mt_arena *arena, const mt_archive *jar) {
    if (jar->is_jar)
        MT_EACH (file, jar->files)
            if (strcasecmp(file->name, "META-INF/MANIFEST.MF") == 0)
                return find_class_path(arena, (const char *)file->bytes.data).start ? file : nullptr;
    return nullptr;
}

static const char *unescaped(mt_arena *arena, const char *url) {
    char *path = mt_strdup(arena, url), *out = path;
    for (; *url; url++) {
        bool is_escape = *url == '%' && isxdigit((uint8_t)url[1]) && isxdigit((uint8_t)url[2]);
        *out++ = is_escape ? (char)strtol((char[]){url[1], url[2], 0}, nullptr, 16) : *url;
        url += is_escape ? 2 : 0;
    }
    *out = 0;
    return path;
}

static const char *relocated(mt_arena *arena, const char *jar, const char *url, mt_strings originals,
                             mt_strings copies) {
    const char *relative = mt_begins(url, "file:") ? url + strlen("file:") : url;
    if (relative == url && url[strcspn(url, ":/")] == ':')
        return url;
    const char *path = mt_absolute(arena, mt_absolute(arena, jar, ".."), unescaped(arena, relative));
    for (size_t i = 0; i < originals.count; i++)
        if (mt_same(path, originals.items[i]))
            path = copies.items[i];
    mt_strings parts = {0};
    for (const uint8_t *at = (const uint8_t *)path; *at; at++)
        MT_PUSH(arena, parts,
                mt_format(arena, (*at < 128 && isalnum(*at)) || strchr("/.-_", *at) ? "%c" : "%%%02X", *at));
    return mt_format(arena, "file:%s%s", mt_join(arena, parts, ""), mt_ends(url, "/") || mt_ends(url, ".") ? "/" : "");
}

mt_bytes mt_relocate_manifest(mt_arena *arena, const mt_archive *jar, mt_bytes manifest, mt_strings originals,
                              mt_strings copies) {
    const char *text = (const char *)manifest.data;
    header old = find_class_path(arena, text);
    if (!old.start)
        return manifest;
    mt_strings urls = mt_split(arena, old.value, ' ');
    MT_EACH (url, urls)
        *url = relocated(arena, jar->path, *url, originals, copies);

    mt_buffer out = {.arena = arena};
    mt_put_bytes(&out, text, old.start - text);
    for (const char *rest = mt_format(arena, "%s%s", HEADER, mt_join(arena, urls, " ")); *rest;) {
        size_t length = strnlen(rest, LONGEST_LINE);
        mt_put_bytes(&out, rest, length);
        rest += length;
        mt_put_bytes(&out, "\r\n ", *rest ? 3 : 2);
    }
    mt_put_bytes(&out, old.end, text + manifest.size - old.end);
    return (mt_bytes){out.data, out.size};
}
