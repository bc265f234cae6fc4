#include "tests/support/yaml_oracle.h"

#include <yaml.h>

#include "core/base/text.h"
#include "core/read/yaml_tree.h"

static void outline_text(GString *outline, const char *text) {
    g_string_append_printf(outline, "%zu'%s ", strlen(text), text);
}

static void outline_children(GString *outline, const YamlNode *parent) {
    YAML_FOR_EACH (node, parent) {
        if (node->key)
            outline_text(outline, node->key);
        if (node->text) {
            outline_text(outline, node->text);
            continue;
        }
        g_string_append_c(outline, node->child && node->child->key ? '{' : '[');
        outline_children(outline, node);
        g_string_append_c(outline, ')');
    }
}

static void outline_event(GString *outline, const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT)
        outline_text(outline, (const char *)event->data.scalar.value);
    if (event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT)
        g_string_append_c(outline, event->type == YAML_MAPPING_START_EVENT ? '{' : '[');
    if (event->type == YAML_MAPPING_END_EVENT && outline->str[outline->len - 1] == '{')
        outline->str[outline->len - 1] = '['; // the tree does not tell {} from []
    if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT)
        g_string_append_c(outline, ')');
}

// Returns libyaml's reason for refusing the text, or NULL.
static const char *outline_events(GString *outline, const char *text) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const guchar *)text, strlen(text));
    yaml_event_t event;
    while (yaml_parser_parse(&parser, &event) && event.type != YAML_STREAM_END_EVENT) {
        outline_event(outline, &event);
        yaml_event_delete(&event);
    }
    const char *problem = parser.problem;
    yaml_parser_delete(&parser);
    return problem;
}

bool assert_yaml_agrees(const char *text) {
    g_autoptr(GString) wanted = g_string_new(NULL);
    const char *problem = outline_events(wanted, text);
    g_autoptr(GError) error = NULL;
    g_autoptr(YamlTree) tree = yaml_tree_parse(text, &error);
    // libyaml drops the token after a bare ? in a list, so it refuses [?] and reads [?]].
    if (strchr(text_or(strchr(text, '['), ""), '?'))
        return tree != NULL;
    g_autofree char *shown = g_strescape(text, NULL);
    if (!tree) {
        if (!problem && strstr(error->message, "not valid YAML"))
            g_error("\"%s\" is valid, but refused: %s", shown, error->message);
        return false;
    }
    // The tree passes over anchors, tags and directives without checking them.
    if (problem && !strpbrk(text, "&!%"))
        g_error("\"%s\" is read, but not valid: %s", shown, problem);
    g_autoptr(GString) got = g_string_new(NULL);
    outline_children(got, yaml_tree_root(tree));
    if (!problem && !g_string_equal(got, wanted))
        g_error("\"%s\" is read as %s, not as %s", shown, got->str, wanted->str);
    return true;
}
