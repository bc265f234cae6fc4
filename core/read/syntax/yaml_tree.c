#include "core/read/syntax/yaml_tree.h"

#include <yaml.h>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"

enum { NODES_IN_BLOCK = 256 };

struct YamlTree {
    YamlNode root;
    GPtrArray *blocks; // hold all other nodes
    GStringChunk *strings;
};

// A map or a list that has not ended yet.
typedef struct {
    YamlNode **tail; // where its next child goes
    YamlNode *keyed; // in a map, the child whose key has come but not its value
    bool is_map;
} Open;

typedef struct {
    YamlTree *tree;
    Open open[LIMIT_NESTING + 2];
    guint depth, node_count;
} Builder;

static YamlNode *add_node(Builder *builder, guint line) {
    GPtrArray *blocks = builder->tree->blocks;
    guint index = builder->node_count++ % NODES_IN_BLOCK;
    if (!index)
        g_ptr_array_add(blocks, g_new(YamlNode, NODES_IN_BLOCK));
    YamlNode *node = (YamlNode *)blocks->pdata[blocks->len - 1] + index;
    *node = (YamlNode){.line = line};
    Open *parent = &builder->open[builder->depth];
    *parent->tail = node;
    parent->tail = &node->next;
    return node;
}

static const char *keep_scalar(const Builder *builder, const yaml_event_t *event) {
    return g_string_chunk_insert_len(builder->tree->strings, (const char *)event->data.scalar.value,
                                     (gssize)event->data.scalar.length);
}

static bool take_node(Builder *builder, const yaml_event_t *event, guint line, GError **error) {
    Open *parent = &builder->open[builder->depth];
    bool is_scalar = event->type == YAML_SCALAR_EVENT;
    if (builder->node_count > LIMIT_VALUES)
        return fail(error, ERROR_BROKEN, "line %u: more than %s values", line,
                    format_count(LIMIT_VALUES).text);
    if (parent->is_map && !parent->keyed) {
        if (!is_scalar)
            return fail(error, ERROR_BROKEN, "line %u: a key must be plain text", line);
        parent->keyed = add_node(builder, line);
        parent->keyed->key = keep_scalar(builder, event);
        parent->keyed->key_length = (guint)strlen((const char *)event->data.scalar.value);
        return true;
    }
    YamlNode *node = parent->is_map ? g_steal_pointer(&parent->keyed) : add_node(builder, line);
    if (is_scalar)
        node->text = keep_scalar(builder, event);
    else if (builder->depth > LIMIT_NESTING)
        return fail(error, ERROR_BROKEN, "line %u: nested more than %d deep", line, LIMIT_NESTING);
    else
        builder->open[++builder->depth] =
            (Open){&node->child, NULL, event->type == YAML_MAPPING_START_EVENT};
    return true;
}

static bool take_event(Builder *builder, const yaml_event_t *event, GError **error) {
    guint line = (guint)event->start_mark.line + 1;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        return take_node(builder, event, line, error);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        builder->depth -= builder->depth > 0;
        return true;
    case YAML_ALIAS_EVENT:
        return fail(error, ERROR_BROKEN, "line %u: YAML aliases are not read; write the value out",
                    line);
    default:
        return true;
    }
}

static bool refuse(const yaml_parser_t *parser, const char *text, GError **error) {
    if (parser->error == YAML_READER_ERROR)
        return fail(error, ERROR_BROKEN, "line %u: not valid YAML: %s",
                    text_line_number(text, text + parser->problem_offset), parser->problem);
    return fail(error, ERROR_BROKEN, "line %zu, column %zu: not valid YAML: %s",
                parser->problem_mark.line + 1, parser->problem_mark.column + 1, parser->problem);
}

// Nearly every event owns its text alone, and wiping it takes yaml_event_delete longer than
// freeing.
static void release(yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT && !event->data.scalar.anchor && !event->data.scalar.tag)
        free(event->data.scalar.value);
    else if (event->type != YAML_MAPPING_END_EVENT)
        yaml_event_delete(event);
}

YamlTree *yaml_tree_parse(const char *text, GError **error) {
    g_autoptr(YamlTree) tree = g_new(YamlTree, 1);
    *tree =
        (YamlTree){.blocks = g_ptr_array_new_with_free_func(g_free), g_string_chunk_new(16 << 10)};
    Builder builder = {tree, {{&tree->root.child}}};
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const guchar *)text, strlen(text));
    bool sound = true;
    for (bool ended = false; sound && !ended;) {
        yaml_event_t event;
        sound = yaml_parser_parse(&parser, &event) ? take_event(&builder, &event, error)
                                                   : refuse(&parser, text, error);
        ended = event.type == YAML_STREAM_END_EVENT;
        release(&event);
    }
    yaml_parser_delete(&parser);
    return sound ? g_steal_pointer(&tree) : NULL;
}

void yaml_tree_free(YamlTree *tree) {
    g_ptr_array_unref(tree->blocks);
    g_string_chunk_free(tree->strings);
    g_free(tree);
}

const YamlNode *yaml_tree_root(const YamlTree *tree) {
    return &tree->root;
}

void yaml_mark_read(const YamlNode *map) {
    if (map)
        ((YamlNode *)map)->is_read = true;
}
