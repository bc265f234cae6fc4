#include "core/report/field.h"

#include "core/base/limits.h"
#include "core/report/setting.h"

const Field *fields_find(const GArray *fields, const char *key) {
    FOR_EACH (const Field, field, fields)
        if (g_str_equal(field->key, key))
            return field;
    return NULL;
}

const Field *report_field(const Report *report, const char *key) {
    return fields_find(report->fields, key);
}

char *field_key(const char *heading) {
    g_autofree char *lower = g_utf8_strdown(heading, -1);
    GString *key = g_string_new(NULL);
    bool has_gap = false;
    for (const char *at = lower; *at; at = g_utf8_next_char(at)) {
        bool is_in_word = g_unichar_isalnum(g_utf8_get_char(at));
        if (is_in_word)
            g_string_append_unichar(g_string_append(key, has_gap ? "_" : ""), g_utf8_get_char(at));
        has_gap = !is_in_word && key->len;
    }
    return g_string_free(key, FALSE);
}

static void join_keys(Report *report) {
    g_autoptr(GString) keys = g_string_new(NULL);
    FOR_EACH (const Field, field, report->fields)
        if (field_has_use(field, USE_KEY))
            g_string_append_printf(keys, "%s%s %s", keys->len ? " · " : "", field->key,
                                   field->value);
    report->config.keys = report_keep(report, keys->str);
}

void report_add_field(Report *report, const char *key, const char *value, const char *use) {
    if (!*key || !*value || report->fields->len >= LIMIT_COLUMNS || report_field(report, key))
        return;
    GArray *fields = report_open_list(&report->fields, sizeof(Field));
    guint place = fields->len;
    while (place && strcmp(g_array_index(fields, Field, place - 1).key, key) > 0)
        place--;
    Field field = {report_keep_once(report, key), report_keep(report, value),
                   report_keep_once(report, use)};
    g_array_insert_val(fields, place, field);
    if (field_has_use(&field, USE_KEY))
        join_keys(report);
}

static bool add_fact(GArray *fields, const char *name, const char *value) {
    g_autofree char *key = field_key(name);
    if (!*key || fields_find(fields, key))
        return false;
    ARRAY_ADD(fields, Field, g_intern_string(key), *value ? g_intern_string(value) : "yes");
    return true;
}

GArray *report_all_fields(const Report *report) {
    if (!report->details->options && !report->details->settings->len)
        return g_array_ref(report->fields);
    GArray *fields =
        g_array_append_vals(ARRAY_OF(Field), report->fields->data, report->fields->len);
    GStringChunk *strings = g_string_chunk_new(256);
    g_autoptr(GArray) flags = options_split(report->details->options, strings);
    FOR_EACH (const Fact, flag, flags)
        add_fact(fields, flag->key, flag->value);
    // A setting goes by its last word, unless another has taken that.
    FOR_EACH (const Fact, setting, report->details->settings)
        if (!strchr(setting->key, '.') || strchr(setting->key, '[') ||
            g_str_has_suffix(setting->key, ".precision") ||
            !add_fact(fields, strrchr(setting->key, '.'), setting->value))
            add_fact(fields, setting->key, setting->value);
    g_string_chunk_free(strings);
    return fields;
}

Key report_unexplained_fields(const Report *report) {
    Key key = 0;
    FOR_EACH (const Field, field, report->fields)
        if (!field->use)
            key = key_add_folded(key_add_text(key ? key : KEY_START, field->key), field->value);
    return key;
}
