/* The writing half of mutant_list.h. */
#include "base/files.h"
#include "base/text.h"
#include "config/mutant_list.h"

#include <string.h>
#include <yaml.h>

static const char *const headings[] = {
    [MT_IGNORES] = "# Mutants that no test has to notice. `mutastic ignore` edits this file and keeps your comments.\n",
    [MT_BASELINE] =
        "# The misses that `mutastic run --fail-on-new` lets pass. `mutastic baseline` updates this file.\n",
};

typedef struct {
    mt_text out;
    const char *unread; /* of the old text */
    size_t line;        /* the number of its next line */
    const char *line_end;
    int indent;
} editor;

static int collect(void *text, unsigned char *bytes, size_t size) {
    mt_append(text, (const char *)bytes, size);
    return 1;
}

/* What would be read as null, or break the line: YAML has three line breaks beyond CR and LF. */
static bool needs_escapes(const char *text) {
    return strcasecmp(text, "null") == 0 || strcmp(text, "~") == 0 || strpbrk(text, "\r\n") ||
           strstr(text, "\xC2\x85") || strstr(text, "\xE2\x80\xA8") || strstr(text, "\xE2\x80\xA9");
}

static int add_scalar(yaml_document_t *document, mt_arena *arena, const char *text) {
    return yaml_document_add_scalar(document, nullptr, (const yaml_char_t *)mt_valid_utf8(arena, text), -1,
                                    needs_escapes(text) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
}

static const char *as_yaml(mt_arena *arena, const mt_listed_mutant *entry) {
    const mt_setting fields[] = {{"in", entry->member},
                                 {"file", entry->file},
                                 {"operator", entry->operator_name},
                                 {"change", entry->description},
                                 {"reason", entry->reason}};
    yaml_document_t document;
    yaml_document_initialize(&document, nullptr, nullptr, nullptr, true, true);
    int root = yaml_document_add_mapping(&document, nullptr, YAML_BLOCK_MAPPING_STYLE);
    int body = yaml_document_add_mapping(&document, nullptr, YAML_BLOCK_MAPPING_STYLE);
    yaml_document_append_mapping_pair(&document, root, add_scalar(&document, arena, entry->id), body);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (fields[i].value)
            yaml_document_append_mapping_pair(&document, body, add_scalar(&document, arena, fields[i].name),
                                              add_scalar(&document, arena, fields[i].value));
    mt_text text = {.arena = arena};
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, collect, &text);
    yaml_emitter_set_unicode(&emitter, true);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &document);
    yaml_emitter_delete(&emitter);
    return text.data ? text.data : "";
}

static void add_lines(editor *edit, int indent, const char *lines) {
    mt_strings each = mt_split(edit->out.arena, lines, '\n');
    if (edit->out.size && edit->out.data[edit->out.size - 1] != '\n')
        mt_append(&edit->out, edit->line_end, strlen(edit->line_end));
    MT_EACH (line, each) {
        const char *indented = mt_format(edit->out.arena, "%*s%s%s", indent, "", *line, edit->line_end);
        mt_append(&edit->out, indented, strlen(indented));
    }
}

/* Where the comment starts on a line of this entry, or nullptr. */
static const char *comment_in(const char *line, size_t number, const mt_yaml *entry) {
    size_t characters = 0; /* that belong to values */
    MT_EACH (field, entry->of)
        if (number >= (*field)->line && number <= (*field)->last_line)
            characters = number < (*field)->last_line ? SIZE_MAX : (*field)->end_column;
    for (; *line && (characters || (*line & 0xC0) == 0x80); line++)
        characters -= (*line & 0xC0) != 0x80;
    return strchr(line, '#');
}

/* Moves on to the end of line `last`. Of the lines of a dropped entry, the comments stay. */
static void pass_lines(editor *edit, size_t last, const mt_yaml *dropped) {
    for (; edit->line <= last && *edit->unread; edit->line++) {
        size_t length = strcspn(edit->unread, "\n");
        length += edit->unread[length] != 0;
        const char *comment =
            dropped
                ? comment_in(mt_copy(edit->out.arena, edit->unread, strcspn(edit->unread, "\r\n")), edit->line, dropped)
                : nullptr;
        if (comment)
            add_lines(edit, edit->indent, comment);
        else if (!dropped)
            mt_append(&edit->out, edit->unread, length);
        edit->unread += length;
    }
}

static bool same_reason(const mt_listed_mutant *a, const mt_listed_mutant *b) {
    return a && b && strcmp(a->reason ? a->reason : "", b->reason ? b->reason : "") == 0;
}

/* Adds the new entries from *next on whose ids come before `limit`; all of them if it is nullptr. */
static void add_entries(editor *edit, const mt_mutant_list *list, mt_listed_mutants wanted, size_t *next,
                        const char *limit) {
    for (; *next < wanted.count && (!limit || strcmp(wanted.items[*next].id, limit) < 0); ++*next)
        if (!mt_listed_find(list->entries, wanted.items[*next].id))
            add_lines(edit, edit->indent, as_yaml(edit->out.arena, &wanted.items[*next]));
}

static void edit_entries(editor *edit, const mt_mutant_list *list, const mt_yaml *mutants, mt_listed_mutants wanted) {
    size_t next = 0;
    pass_lines(edit, mutants->key->line, nullptr);
    MT_EACH (node, mutants->of) {
        const mt_yaml *key = (*node)->key;
        const mt_listed_mutant *kept = mt_listed_find(wanted, key->text);
        bool is_same = same_reason(kept, mt_listed_find(list->entries, key->text));
        edit->indent = (int)key->column - 1;
        add_entries(edit, list, wanted, &next, key->text); /* above the comments that lead up to this entry */
        pass_lines(edit, key->line - 1, nullptr);
        pass_lines(edit, (*node)->last_line, is_same ? nullptr : *node);
        if (kept && !is_same)
            add_lines(edit, edit->indent, as_yaml(edit->out.arena, kept));
    }
    add_entries(edit, list, wanted, &next, nullptr);
    pass_lines(edit, SIZE_MAX, nullptr);
}

static const char *edited(const mt_mutant_list *list, mt_arena *arena, mt_listed_mutants wanted) {
    const char *old = list->text ? list->text : headings[list->kind];
    editor edit = {{.arena = arena}, old, 1, strstr(old, "\r\n") ? "\r\n" : "\n", 2};
    const mt_yaml *mutants = list->root ? mt_yaml_get(list->root, "mutants") : nullptr;
    if (mutants) {
        edit_entries(&edit, list, mutants, wanted);
    } else {
        pass_lines(&edit, SIZE_MAX, nullptr);
        add_lines(&edit, 0, list->root && mt_yaml_get(list->root, "version") ? "mutants:" : "version: 1\nmutants:");
        add_entries(&edit, list, wanted, &(size_t){0}, nullptr);
    }
    return edit.out.data;
}

bool mt_list_write(const mt_mutant_list *list, mt_arena *arena, mt_listed_mutants wanted, mt_error *err) {
    mt_listed_sort(wanted);
    mt_bytes text = mt_bytes_of(edited(list, arena, wanted));
    mt_mutant_list reread;
    bool is_right =
        mt_list_parse(&reread, arena, text, list->path, list->kind, err) && reread.entries.count == wanted.count;
    for (size_t i = 0; is_right && i < wanted.count; i++)
        is_right = same_reason(&wanted.items[i], mt_listed_find(reread.entries, wanted.items[i].id));
    if (!is_right)
        return mt_fail(err, MT_BAD_INPUT,
                       "%s is laid out in a way that cannot be edited safely, so it is unchanged. Save it as UTF-8, "
                       "with each id on a line of its own under `mutants:`.",
                       list->path);
    return mt_make_directories(mt_absolute(arena, list->path, ".."), err) && mt_replace_file(list->path, text, err);
}
