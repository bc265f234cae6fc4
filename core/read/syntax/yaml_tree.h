// A YAML document as a tree of strings. Aliases are refused, so its size is bounded by its text.
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

typedef struct YamlNode YamlNode;
struct YamlNode {
    const char *key;  // NULL for an item of a list
    const char *text; // NULL for a map or a list
    YamlNode *child, *next;
    guint line, key_length;
    bool is_read; // see yaml_mark_read
};

typedef struct YamlTree YamlTree;

YamlTree *yaml_tree_parse(const char *text, GError **error);
void yaml_tree_free(YamlTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YamlTree, yaml_tree_free)

// Its children are the documents of the file.
const YamlNode *yaml_tree_root(const YamlTree *tree);

// Notes that a reader has understood this map, so that the rest can be told apart. Accepts NULL.
void yaml_mark_read(const YamlNode *map);

static inline const YamlNode *yaml_first(const YamlNode *parent) {
    return parent ? parent->child : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define YAML_FOR_EACH(node, parent)                                                                \
    for (const YamlNode *node = yaml_first(parent); node; node = node->next)
// NOLINTEND(bugprone-macro-parentheses)

// These accept NULL. They are inline so that a key's length is known when they are compiled.
static inline const YamlNode *yaml_get(const YamlNode *map, const char *key) {
    size_t length = strlen(key);
    YAML_FOR_EACH (node, map)
        if (node->key_length == length && node->key && memcmp(node->key, key, length) == 0)
            return node;
    return NULL;
}

// Empty text and the spellings of null count as absent.
static inline const char *yaml_value(const YamlNode *node) {
    const char *text = node ? node->text : NULL;
    bool absent =
        !text || !*text || (text_after(text, "null") && !text[4]) || (*text == '~' && !text[1]);
    return absent ? NULL : text;
}

static inline const char *yaml_text(const YamlNode *map, const char *key) {
    return yaml_value(yaml_get(map, key));
}
