#include "core/read/yaml_tree.h"

#include <yaml.h>

#include "core/base/limits.h"
#include "core/base/text.h"

enum { NODES_IN_BLOCK = 512 };

struct YamlTree {
    YamlNode root;
    GStringChunk *strings;
    GPtrArray *blocks;
    guint node_count;
};

// A map or list that is still being read.
typedef struct {
    YamlNode **tail;
    const char *key; // waits for its value
    guint key_line;
    bool is_map;
} Open;

typedef struct {
    YamlTree *tree;
    Open stack[LIMIT_NESTING + 1];
    guint depth;
} Builder;

static YamlNode *add_node(Builder *builder, const char *text, guint line) {
    YamlTree *tree = builder->tree;
    guint place = tree->node_count++ % NODES_IN_BLOCK;
    if (place == 0)
        g_ptr_array_add(tree->blocks, g_new(YamlNode, NODES_IN_BLOCK));
    YamlNode *node = (YamlNode *)tree->blocks->pdata[tree->blocks->len - 1] + place;
    Open *parent = &builder->stack[builder->depth];
    *node =
        (YamlNode){.key = parent->key, .text = text, .line = parent->key ? parent->key_line : line};
    parent->key = NULL;
    *parent->tail = node;
    parent->tail = &node->next;
    return node;
}

static bool take_event(Builder *builder, const yaml_event_t *event, GError **error) {
    guint line = (guint)event->start_mark.line + 1;
    Open *open = &builder->stack[builder->depth];
    bool wants_key = open->is_map && !open->key;
    if (builder->tree->node_count > LIMIT_VALUES)
        return fail(error, ERROR_BROKEN, "line %u: more than %s values", line,
                    format_count(LIMIT_VALUES).text);
    switch (event->type) {
    case YAML_SCALAR_EVENT: {
        const char *text = g_string_chunk_insert_len(builder->tree->strings,
                                                     (const char *)event->data.scalar.value,
                                                     (gssize)event->data.scalar.length);
        if (wants_key) {
            open->key = text;
            open->key_line = line;
        } else {
            add_node(builder, text, line);
        }
        return true;
    }
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT: {
        if (wants_key)
            return fail(error, ERROR_BROKEN, "line %u: a key must be plain text", line);
        if (builder->depth == LIMIT_NESTING)
            return fail(error, ERROR_BROKEN, "line %u: nested more than %d deep", line,
                        LIMIT_NESTING);
        YamlNode *node = add_node(builder, NULL, line);
        builder->stack[++builder->depth] =
            (Open){.tail = &node->child, .is_map = event->type == YAML_MAPPING_START_EVENT};
        return true;
    }
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        g_assert(builder->depth > 0);
        builder->depth--;
        return true;
    case YAML_ALIAS_EVENT:
        return fail(error, ERROR_BROKEN, "line %u: YAML aliases are not read; write the value out",
                    line);
    default:
        return true;
    }
}

// yaml_event_delete also wipes the event, which costs a twentieth of a long history.
static void release_event(yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT && !event->data.scalar.anchor && !event->data.scalar.tag)
        free(event->data.scalar.value);
    else if (event->type != YAML_MAPPING_END_EVENT)
        yaml_event_delete(event);
}

static bool build(YamlTree *tree, yaml_parser_t *parser, GError **error) {
    Builder builder = {.tree = tree, .stack = {{.tail = &tree->root.child}}};
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return fail(error, ERROR_BROKEN, "line %zu, column %zu: not valid YAML: %s",
                        parser->problem_mark.line + 1, parser->problem_mark.column + 1,
                        text_or(parser->problem, "out of memory"));
        bool ended = event.type == YAML_STREAM_END_EVENT;
        bool taken = take_event(&builder, &event, error);
        release_event(&event);
        if (ended || !taken)
            return taken;
    }
}

YamlTree *yaml_tree_parse(const char *text, GError **error) {
    g_autoptr(YamlTree) tree = g_new0(YamlTree, 1);
    tree->strings = g_string_chunk_new(16384);
    tree->blocks = g_ptr_array_new_with_free_func(g_free);
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const guchar *)text, strlen(text));
    bool built = build(tree, &parser, error);
    yaml_parser_delete(&parser);
    return built ? g_steal_pointer(&tree) : NULL;
}

void yaml_tree_free(YamlTree *tree) {
    g_string_chunk_free(tree->strings);
    g_ptr_array_unref(tree->blocks);
    g_free(tree);
}

const YamlNode *yaml_tree_root(const YamlTree *tree) {
    return &tree->root;
}

const YamlNode *yaml_get(const YamlNode *map, const char *key) {
    YAML_FOR_EACH (node, map)
        if (node->key && node->key[0] == key[0] && strcmp(node->key, key) == 0)
            return node;
    return NULL;
}

const char *yaml_text(const YamlNode *map, const char *key) {
    const YamlNode *node = yaml_get(map, key);
    const char *text = node ? node->text : NULL;
    bool absent = !text || !*text || text_same(text, "null") || strcmp(text, "~") == 0;
    return absent ? NULL : text;
}
