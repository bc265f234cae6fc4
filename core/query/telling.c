#include "core/query/telling.h"

#include "core/base/text.h"
#include "core/report/field.h"

// Of a long list, the first jobs show well enough which fields matter.
enum { MOST_JOBS = 200 };

char *field_in_words(const char *key, const char *value) {
    if (text_same(value, "yes"))
        return g_strdup(key);
    // Words speak for themselves, but a number, a hash or a "no" does not.
    bool needs_key = !g_unichar_isalpha(g_utf8_get_char(value)) ||
                     text_is_among(value, "no true false on off") || strlen(value) == 1 ||
                     !value[strspn(value, "0123456789abcdef")];
    return needs_key ? g_strjoin(" ", key, value, NULL) : g_strdup(value);
}

static const char *value_of(const GArray *fields, const char *key) {
    const Field *field = fields_find(fields, key);
    return field ? field->value : NULL;
}

// How many kinds of job there are by the chosen fields and one more.
static guint count_kinds(const GPtrArray *jobs, const TellingFields *chosen, const char *key) {
    g_autoptr(GHashTable) kinds = key_map_new(NULL);
    FOR_EACH_PTR (const GArray, fields, jobs) {
        Key kind = key_add_folded(KEY_START, value_of(fields, key));
        for (guint i = 0; i < chosen->count; i++)
            kind = key_add_folded(kind, value_of(fields, chosen->keys[i]));
        key_map_count(kinds, kind);
    }
    return g_hash_table_size(kinds);
}

// Adds the field of that use which parts them best, if any does better than `kinds`.
static bool choose(TellingFields *chosen, guint *kinds, const GPtrArray *jobs, const char *use) {
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    const char *best = NULL;
    FOR_EACH_PTR (const GArray, fields, jobs)
        FOR_EACH (const Field, field, fields) {
            guint count = field_has_use(field, use) && g_hash_table_add(tried, (char *)field->key)
                              ? count_kinds(jobs, chosen, field->key)
                              : 0;
            best = count > *kinds ? field->key : best;
            *kinds = MAX(*kinds, count);
        }
    if (best)
        chosen->keys[chosen->count++] = g_intern_string(best);
    return best != NULL;
}

TellingFields telling_fields(const GPtrArray *alike) {
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < MIN(alike->len, MOST_JOBS); i++)
        g_ptr_array_add(jobs, report_all_fields(alike->pdata[i]));
    TellingFields chosen = {0};
    guint kinds = 1;
    while (kinds < jobs->len && chosen.count < MOST_TELLING &&
           (choose(&chosen, &kinds, jobs, NULL) ||
            (!chosen.count && choose(&chosen, &kinds, jobs, USE_LABEL))))
        continue;
    return chosen;
}
