#include "classfile/smap.h"

#include <stdlib.h>

const char *mt_source_path(mt_arena *arena, const char *class_name, const char *file_name) {
    const char *package_end = strrchr(class_name, '/'), *folder_end = strrchr(file_name, '/');
    return mt_to_utf8(arena, mt_format(arena, "%.*s%s", package_end ? (int)(package_end + 1 - class_name) : 0,
                                       class_name, folder_end ? folder_end + 1 : file_name));
}

static uint32_t number_after(char **at, char sign, uint32_t otherwise) {
    return **at == sign ? strtoul(*at + 1, at, 10) : otherwise;
}

/* InputStart[#File][,Count]:OutputStart[,Increment]. Kotlin numbers its files from 1, in order. */
static void read_line_info(mt_arena *arena, mt_line_ranges *ranges, const char *text, mt_strings files,
                           uint32_t *file) {
    char *at;
    mt_line_range range = {.input_start = strtoul(text, &at, 10)};
    *file = number_after(&at, '#', *file);
    range.count = number_after(&at, ',', 1);
    range.output_start = number_after(&at, ':', 0);
    range.increment = number_after(&at, ',', 1);
    if (*file < 1 || *file > files.count || !range.output_start || !range.increment)
        return;
    range.file = files.items[*file - 1];
    range.is_first_file = *file == 1;
    MT_PUSH(arena, *ranges, range);
}

mt_smap mt_smap_of(mt_arena *arena, const mt_class *cls) {
    mt_smap smap = {0};
    const mt_attribute *attribute = mt_find_attribute(cls->attributes, "SourceDebugExtension");
    if (!attribute)
        return smap;
    mt_strings lines = mt_split(arena, mt_copy(arena, attribute->bytes.data, attribute->bytes.size), '\n'), files = {0};
    mt_line_ranges *stratum = nullptr;
    char section = 0;
    uint32_t file = 1;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (mt_begins(line, "*S")) {
            stratum = mt_same(line, "*S Kotlin")        ? &smap.declarations
                      : mt_same(line, "*S KotlinDebug") ? &smap.calls
                                                        : nullptr;
            files.count = 0;
        }
        const char *name = mt_begins(line, "+ ") ? strchr(line + 2, ' ') : nullptr;
        if (*line == '*')
            section = line[1];
        else if (section == 'F' && name && i + 1 < lines.count)
            MT_PUSH(arena, files, mt_source_path(arena, lines.items[++i], name + 1));
        else if (section == 'L' && stratum)
            read_line_info(arena, stratum, line, files, &file);
    }
    return smap;
}

const mt_line_range *mt_map_line(mt_line_ranges ranges, uint32_t line, uint32_t *mapped) {
    MT_EACH (range, ranges)
        if (line >= range->output_start && (line - range->output_start) / range->increment < range->count) {
            *mapped = range->input_start + (line - range->output_start) / range->increment;
            return range;
        }
    return nullptr;
}
