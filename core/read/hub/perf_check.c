#include "core/read/hub/perf_check.h"

#include "core/base/key.h"
#include "core/base/text.h"

static bool is_of_a_job(const char *key) {
    static const char *const KEYS[] = {
        "job_status",
        "inference_time",
        "inference_time_milliseconds",
        "tokens_per_second",
        "layer_info",
        "layer_counts",
        "estimated_peak_memory_range",
        "estimated_peak_memory_range_mb",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        if (*key == *KEYS[i] && g_str_equal(key, KEYS[i]))
            return true;
    return false;
}

static const YamlNode *find_repeat(const YamlNode *map) {
    enum { MOST_WITHOUT_A_SET = 24 };
    const YamlNode *node = map->child;
    for (guint count = 0; node && count < MOST_WITHOUT_A_SET; node = node->next, count++)
        for (const YamlNode *other = map->child; other != node; other = other->next)
            if (other->key_length == node->key_length && g_str_equal(other->key, node->key))
                return node;
    if (!node)
        return NULL;
    g_autoptr(GHashTable) keys = key_map_new(NULL);
    for (node = map->child; node; node = node->next)
        if (key_map_count(keys, key_add_text(KEY_START, node->key)) > 1)
            return node;
    return NULL;
}

bool perf_check(const YamlNode *parent, GError **error) {
    bool is_map = parent->child && parent->child->key;
    const YamlNode *repeat = is_map ? find_repeat(parent) : NULL;
    if (repeat)
        return fail(error, ERROR_BROKEN, "line %u: \"%.60s\" is already on line %u", repeat->line,
                    repeat->key, yaml_get(parent, repeat->key)->line);
    YAML_FOR_EACH (node, parent) {
        if (is_map && !parent->is_read && is_of_a_job(node->key))
            return fail(error, ERROR_BROKEN,
                        "line %u: \"%.60s\" is where no layout has a job; check its indentation "
                        "and the keys above it",
                        node->line, node->key);
        // The first layout's "aggregated" sums up the jobs, under the same keys.
        if (node->child && !text_same(node->key, "aggregated") && !perf_check(node, error))
            return false;
    }
    return true;
}
