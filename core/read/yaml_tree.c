// Built from libyaml's tokens: its events would add a tenth to the time of a long history.
#include "core/read/yaml_tree.h"

#include <yaml.h>

#include "core/base/limits.h"
#include "core/base/text.h"

enum { BLOCK_BYTES = 16 << 10 };

struct YamlTree {
    YamlNode root;
    GPtrArray *blocks; // hold all other nodes, and their text
};

typedef struct {
    YamlTree *tree;
    const char *text;
    yaml_parser_t scanner;
    yaml_token_t token; // of no type once the scanner has failed
    char *room;         // what is left of the last block
    size_t room_bytes;
    guint depth, node_count;
    GError **error;
} Builder;

// Where the next child of a node goes.
typedef YamlNode **Tail;

static guint token_line(const Builder *builder) {
    return (guint)builder->token.start_mark.line + 1;
}

static bool at(const Builder *builder, yaml_token_type_t type) {
    return builder->token.type == type;
}

static bool take(Builder *builder, yaml_token_type_t type) {
    if (!at(builder, type))
        return false;
    // yaml_token_delete is slow enough to matter for the three commonest tokens.
    if (type == YAML_SCALAR_TOKEN)
        free(builder->token.data.scalar.value);
    else if (type != YAML_KEY_TOKEN && type != YAML_VALUE_TOKEN)
        yaml_token_delete(&builder->token);
    yaml_parser_scan(&builder->scanner, &builder->token);
    return true;
}

static bool refuse(const Builder *builder, const char *problem) {
    const yaml_parser_t *scanner = &builder->scanner;
    yaml_mark_t mark = scanner->error ? scanner->problem_mark : builder->token.start_mark;
    if (scanner->error == YAML_READER_ERROR)
        return fail(builder->error, ERROR_BROKEN, "line %u: not valid YAML: %s",
                    text_line_number(builder->text, builder->text + scanner->problem_offset),
                    scanner->problem);
    return fail(builder->error, ERROR_BROKEN, "line %zu, column %zu: not valid YAML: %s",
                mark.line + 1, mark.column + 1, text_or(scanner->problem, problem));
}

static void *allocate(Builder *builder, size_t size) {
    size += -size % _Alignof(YamlNode);
    if (size > builder->room_bytes) {
        builder->room_bytes = MAX(size, BLOCK_BYTES);
        builder->room = g_malloc(builder->room_bytes);
        g_ptr_array_add(builder->tree->blocks, builder->room);
    }
    builder->room_bytes -= size;
    builder->room += size;
    return builder->room - size;
}

static YamlNode *add_node(Builder *builder, Tail *tail) {
    YamlNode *node = allocate(builder, sizeof *node);
    builder->node_count++;
    *node = (YamlNode){.line = token_line(builder)};
    **tail = node;
    *tail = &node->next;
    return node;
}

static bool read_value(Builder *builder, YamlNode *node, bool in_block_map);

static bool read_key(Builder *builder, YamlNode *node, bool in_block_map) {
    YamlNode key = {0};
    if (!read_value(builder, &key, in_block_map))
        return false;
    node->key = key.text;
    node->text = "";
    return key.text ||
           fail(builder->error, ERROR_BROKEN, "line %u: a key must be plain text", node->line);
}

static bool read_pair(Builder *builder, YamlNode *node, bool in_block_map) {
    return read_key(builder, node, in_block_map) &&
           (!take(builder, YAML_VALUE_TOKEN) || read_value(builder, node, in_block_map));
}

static bool read_block_map(Builder *builder, Tail tail) {
    while (take(builder, YAML_KEY_TOKEN))
        if (!read_pair(builder, add_node(builder, &tail), true))
            return false;
    return take(builder, YAML_BLOCK_END_TOKEN) ||
           refuse(builder, "expected a key, indented like those before it");
}

static bool read_dashed_items(Builder *builder, Tail tail) {
    while (take(builder, YAML_BLOCK_ENTRY_TOKEN))
        if (!read_value(builder, add_node(builder, &tail), false))
            return false;
    return true;
}

static bool read_block_list(Builder *builder, Tail tail) {
    return read_dashed_items(builder, tail) &&
           (take(builder, YAML_BLOCK_END_TOKEN) ||
            refuse(builder, "expected a dash, indented like those before it"));
}

static bool read_flow_entry(Builder *builder, YamlNode *node, bool is_map) {
    if (at(builder, YAML_FLOW_ENTRY_TOKEN) || at(builder, YAML_VALUE_TOKEN))
        return refuse(builder, "expected a value");
    if (!take(builder, YAML_KEY_TOKEN))
        return is_map ? read_key(builder, node, false) : read_value(builder, node, false);
    // [a: b] is short for [{a: b}].
    return read_pair(builder, is_map ? node : add_node(builder, &(Tail){&node->child}), false);
}

static bool read_flow(Builder *builder, Tail tail, yaml_token_type_t end) {
    bool is_map = end == YAML_FLOW_MAPPING_END_TOKEN;
    while (!take(builder, end)) {
        if (!read_flow_entry(builder, add_node(builder, &tail), is_map))
            return false;
        if (!take(builder, YAML_FLOW_ENTRY_TOKEN) && !at(builder, end))
            return refuse(builder, is_map ? "expected a comma or }" : "expected a comma or ]");
    }
    return true;
}

// A value that is left out is empty text. Whoever asked for it refuses what stands there instead.
static bool read_content(Builder *builder, YamlNode *node, bool in_block_map) {
    node->text = NULL;
    if (at(builder, YAML_SCALAR_TOKEN)) {
        size_t size = builder->token.data.scalar.length + 1;
        node->text = memcpy(allocate(builder, size), builder->token.data.scalar.value, size);
        return take(builder, YAML_SCALAR_TOKEN);
    }
    if (take(builder, YAML_BLOCK_MAPPING_START_TOKEN))
        return read_block_map(builder, &node->child);
    if (take(builder, YAML_BLOCK_SEQUENCE_START_TOKEN))
        return read_block_list(builder, &node->child);
    if (in_block_map && at(builder, YAML_BLOCK_ENTRY_TOKEN)) // dashes right under their key
        return read_dashed_items(builder, &node->child);
    if (take(builder, YAML_FLOW_MAPPING_START_TOKEN))
        return read_flow(builder, &node->child, YAML_FLOW_MAPPING_END_TOKEN);
    if (take(builder, YAML_FLOW_SEQUENCE_START_TOKEN))
        return read_flow(builder, &node->child, YAML_FLOW_SEQUENCE_END_TOKEN);
    if (at(builder, YAML_ALIAS_TOKEN))
        return fail(builder->error, ERROR_BROKEN,
                    "line %u: YAML aliases are not read; write the value out", token_line(builder));
    node->text = "";
    return true;
}

static bool read_value(Builder *builder, YamlNode *node, bool in_block_map) {
    if (builder->node_count > LIMIT_VALUES)
        return fail(builder->error, ERROR_BROKEN, "line %u: more than %s values",
                    token_line(builder), format_count(LIMIT_VALUES).text);
    if (builder->depth > LIMIT_NESTING)
        return fail(builder->error, ERROR_BROKEN, "line %u: nested more than %d deep",
                    token_line(builder), LIMIT_NESTING);
    while (take(builder, YAML_ANCHOR_TOKEN) || take(builder, YAML_TAG_TOKEN))
        continue;
    builder->depth++;
    bool read = read_content(builder, node, in_block_map);
    builder->depth--;
    return read;
}

static bool read_documents(Builder *builder, Tail tail) {
    yaml_parser_scan(&builder->scanner, &builder->token);
    take(builder, YAML_STREAM_START_TOKEN);
    while (!at(builder, YAML_STREAM_END_TOKEN)) {
        bool needs_dashes = builder->tree->root.child || at(builder, YAML_DOCUMENT_END_TOKEN);
        while (take(builder, YAML_VERSION_DIRECTIVE_TOKEN) ||
               take(builder, YAML_TAG_DIRECTIVE_TOKEN))
            needs_dashes = true;
        if (!take(builder, YAML_DOCUMENT_START_TOKEN) && needs_dashes)
            return refuse(builder, "expected the end of the file, or --- before a new document");
        if (!read_value(builder, add_node(builder, &tail), false))
            return false;
        while (take(builder, YAML_DOCUMENT_END_TOKEN))
            continue;
    }
    return true;
}

YamlTree *yaml_tree_parse(const char *text, GError **error) {
    g_autoptr(YamlTree) tree = g_new0(YamlTree, 1);
    tree->blocks = g_ptr_array_new_with_free_func(g_free);
    Builder builder = {tree, text, .error = error};
    yaml_parser_initialize(&builder.scanner);
    yaml_parser_set_input_string(&builder.scanner, (const guchar *)text, strlen(text));
    bool built = read_documents(&builder, &tree->root.child);
    yaml_token_delete(&builder.token);
    yaml_parser_delete(&builder.scanner);
    return built ? g_steal_pointer(&tree) : NULL;
}

void yaml_tree_free(YamlTree *tree) {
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

void yaml_mark_read(const YamlNode *map) {
    if (map)
        ((YamlNode *)map)->is_read = true;
}

const char *yaml_text(const YamlNode *map, const char *key) {
    const YamlNode *node = yaml_get(map, key);
    const char *text = node ? node->text : NULL;
    bool absent = !text || !*text || text_same(text, "null") || strcmp(text, "~") == 0;
    return absent ? NULL : text;
}
