#include "core/read/perf_check.h"

#include "core/base/text.h"

static bool is_of_a_job(const char *key) {
    static const char *const STARTS[] = {
        "job_id",      "job_status", "inference_time", "estimated_peak_memory_range",
        "profile_job", "layer_info", "layer_counts",   "tokens_per_second",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++)
        if (*key == *STARTS[i] && g_str_has_prefix(key, STARTS[i]))
            return true;
    return false;
}

static const YamlNode *find_repeat(const YamlNode *map) {
    enum { MOST_WITHOUT_A_SET = 24 };
    g_autoptr(GHashTable) keys = NULL;
    guint count = 0;
    YAML_FOR_EACH (node, map) {
        if (count++ < MOST_WITHOUT_A_SET) {
            if (yaml_get(map, node->key) != node)
                return node;
            continue;
        }
        if (!keys) {
            keys = g_hash_table_new(g_str_hash, g_str_equal);
            for (const YamlNode *earlier = map->child; earlier != node; earlier = earlier->next)
                g_hash_table_add(keys, (char *)earlier->key);
        }
        if (!g_hash_table_add(keys, (char *)node->key))
            return node;
    }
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
