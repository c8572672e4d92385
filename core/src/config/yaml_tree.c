#include "config/yaml_tree.h"

#include "base/index.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

enum { DEEPEST = 16, MOST_ALIASED_NODES = 100000 };

typedef struct {
    mt_arena *arena;
    const char *path, *text;
    yaml_parser_t parser;
    yaml_event_t event; /* the next one to take */
    mt_index *anchors;
    size_t aliased_nodes;
    mt_error *err;
} reader;

bool mt_yaml_fail(const mt_yaml *node, mt_error *err, const char *format, ...) {
    char problem[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    return mt_fail(err, MT_BAD_INPUT, "%s:%zu:%zu: %s", node->path, node->line, node->column, problem);
}

const char *mt_yaml_place(mt_arena *arena, const mt_yaml *node) {
    return mt_format(arena, "%s:%zu:%zu", node->path, node->line, node->column);
}

static mt_yaml *node_at(reader *in, yaml_mark_t mark) {
    mt_yaml *node = MT_NEW(in->arena, mt_yaml, 1);
    *node = (mt_yaml){.text = "", .path = in->path, .line = mark.line + 1, .column = mark.column + 1, .weight = 1};
    node->last_line = node->line;
    return node;
}

/* For the causes that cannot be seen in an editor, or that libyaml words for its own readers. */
static const char *likely_cure(const char *text) {
    if (strstr(text, "\xC2\xA0"))
        return "Replace the file's non-breaking spaces with plain ones.";
    if (strstr(text, "\n\t"))
        return "Indent with spaces, not tabs.";
    if (strstr(text, "```"))
        return "Remove the ``` lines.";
    return "Check the indentation, and quote a value that starts with * or holds a colon.";
}

static bool advance(reader *in) {
    yaml_event_delete(&in->event);
    if (yaml_parser_parse(&in->parser, &in->event))
        return true;
    const yaml_parser_t *parser = &in->parser;
    if (parser->error == YAML_READER_ERROR)
        return mt_fail(in->err, MT_BAD_INPUT, "%s: byte %zu: %s. Save the file as UTF-8 text.", in->path,
                       parser->problem_offset, parser->problem);
    return mt_yaml_fail(node_at(in, parser->problem_mark), in->err, "this is not valid YAML: %s%s%s. %s",
                        parser->problem ? parser->problem : "out of memory", parser->context ? " " : "",
                        parser->context ? parser->context : "", likely_cure(in->text));
}

static bool read_node(mt_yaml **out, reader *in, int depth);

static bool read_children(mt_yaml *node, reader *in, int depth) {
    mt_index *keys = node->type == MT_YAML_MAP ? mt_index_new(in->arena) : nullptr;
    if (depth >= DEEPEST)
        return mt_yaml_fail(node, in->err, "this is nested more than %d deep. Flatten it.", DEEPEST);
    if (!advance(in))
        return false;
    while (in->event.type != YAML_SEQUENCE_END_EVENT && in->event.type != YAML_MAPPING_END_EVENT) {
        mt_yaml *key = nullptr, *child;
        if (keys) {
            if (!read_node(&key, in, depth + 1))
                return false;
            if (key->type != MT_YAML_SCALAR)
                return mt_yaml_fail(key, in->err, "this key is not a name. Write `name: value`.");
            if (mt_index_get(keys, key->text))
                return mt_yaml_fail(key, in->err, "'%.200s' is given twice. Keep one.", key->text);
            mt_index_put(keys, key->text, key);
        }
        if (!read_node(&child, in, depth + 1))
            return false;
        child->key = key;
        node->weight += child->weight;
        node->last_line = child->last_line;
        MT_PUSH(in->arena, node->of, child);
    }
    if (in->event.end_mark.index > in->event.start_mark.index) /* a closing bracket */
        node->last_line = in->event.end_mark.line + 1;
    return true;
}

static void read_scalar(mt_yaml *node, reader *in) {
    const char *text = mt_copy(in->arena, in->event.data.scalar.value, in->event.data.scalar.length);
    bool is_null = in->event.data.scalar.plain_implicit && (!*text || !strcmp(text, "~") || !strcasecmp(text, "null"));
    node->type = is_null ? MT_YAML_NULL : MT_YAML_SCALAR;
    node->text = is_null ? "" : text;
    /* A block scalar ends at the start of the next line. */
    node->last_line = in->event.end_mark.line + (in->event.end_mark.column > 0 || is_null);
    node->end_column = in->event.end_mark.column || is_null ? in->event.end_mark.column : SIZE_MAX;
}

static bool read_alias(mt_yaml *node, reader *in) {
    const mt_yaml *target = mt_index_get(in->anchors, (const char *)in->event.data.alias.anchor);
    if (!target)
        return mt_yaml_fail(node, in->err, "YAML reads * here as an alias, and it has no anchor. Quote the value.");
    in->aliased_nodes += target->weight;
    if (in->aliased_nodes > MOST_ALIASED_NODES)
        return mt_yaml_fail(node, in->err, "the aliases expand to more than %d values. Use fewer.", MOST_ALIASED_NODES);
    node->type = target->type;
    node->text = target->text;
    node->of = target->of;
    node->weight = target->weight;
    return true;
}

static bool read_node(mt_yaml **out, reader *in, int depth) {
    mt_yaml *node = *out = node_at(in, in->event.start_mark);
    yaml_event_type_t type = in->event.type;
    if (type == YAML_ALIAS_EVENT)
        return read_alias(node, in) && advance(in);
    const yaml_char_t *declared = type == YAML_SCALAR_EVENT           ? in->event.data.scalar.anchor
                                  : type == YAML_SEQUENCE_START_EVENT ? in->event.data.sequence_start.anchor
                                                                      : in->event.data.mapping_start.anchor;
    const char *anchor = declared ? mt_strdup(in->arena, (const char *)declared) : nullptr;
    if (type == YAML_SCALAR_EVENT) {
        read_scalar(node, in);
    } else {
        node->type = type == YAML_SEQUENCE_START_EVENT ? MT_YAML_LIST : MT_YAML_MAP;
        if (!read_children(node, in, depth))
            return false;
    }
    if (anchor)
        mt_index_put(in->anchors, anchor, node);
    return advance(in);
}

static bool read_stream(const mt_yaml **out, reader *in) {
    *out = node_at(in, (yaml_mark_t){0});
    while (in->event.type != YAML_STREAM_END_EVENT) {
        bool starts_document = in->event.type == YAML_DOCUMENT_START_EVENT;
        mt_yaml *root;
        if (!advance(in))
            return false;
        if (!starts_document)
            continue;
        if (!read_node(&root, in, 0))
            return false;
        if (root->type != MT_YAML_NULL && (*out)->type != MT_YAML_NULL)
            return mt_yaml_fail(root, in->err, "a second document starts here. Remove the --- before it.");
        if (root->type != MT_YAML_NULL)
            *out = root;
    }
    return true;
}

bool mt_yaml_parse(const mt_yaml **out, mt_arena *arena, mt_bytes bytes, const char *path, mt_error *err) {
    reader in = {.arena = arena,
                 .path = path,
                 .text = mt_copy(arena, bytes.data, bytes.size),
                 .anchors = mt_index_new(arena),
                 .err = err};
    yaml_parser_initialize(&in.parser);
    yaml_parser_set_input_string(&in.parser, (const uint8_t *)in.text, bytes.size);
    bool ok = read_stream(out, &in);
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    return ok;
}

const mt_yaml *mt_yaml_get(const mt_yaml *map, const char *key) {
    MT_EACH (value, map->of)
        if ((*value)->key && strcmp((*value)->key->text, key) == 0)
            return *value;
    return nullptr;
}

bool mt_yaml_check_map(const mt_yaml *node, mt_arena *arena, const char *what, mt_strings valid, mt_error *err) {
    if (node->type != MT_YAML_MAP && node->type != MT_YAML_NULL)
        return mt_yaml_fail(node, err, "%s must be made of keys and values. Write lines such as `%s: ...`.", what,
                            valid.items[0]);
    MT_EACH (value, node->of) {
        const mt_yaml *key = (*value)->key;
        if (!mt_strings_have(valid, key->text))
            return mt_yaml_fail(key, err, "unknown key '%.200s'. %s", key->text, mt_suggest(arena, key->text, valid));
    }
    return true;
}

bool mt_yaml_get_text(const char **out, const mt_yaml *map, const char *key, mt_error *err) {
    const mt_yaml *value = mt_yaml_get(map, key);
    *out = value && value->text[strspn(value->text, " \t\r\n")] ? value->text : nullptr;
    return !value || value->type <= MT_YAML_SCALAR ||
           mt_yaml_fail(value, err, "'%s' must be a single text. Give one value, in quotes if need be.", key);
}

bool mt_yaml_check_version(const mt_yaml *map, const char *known, mt_error *err) {
    const mt_yaml *version = mt_yaml_get(map, "version");
    return !version || strcmp(version->text, known) == 0 ||
           mt_yaml_fail(version, err, "the file is of version '%.20s', and this mutastic reads version %s. Upgrade it.",
                        version->text, known);
}
