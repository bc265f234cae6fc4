#include "core/read/given.h"

#include "core/report/property.h"
#include "core/report/runtime.h"

static const struct {
    const char *key;
    Property property;
} FACTS[] = {{"name", PROPERTY_NAME},           {"component", PROPERTY_COMPONENT},
             {"precision", PROPERTY_PRECISION}, {"device", PROPERTY_DEVICE},
             {"runtime", PROPERTY_RUNTIME},     {"job", PROPERTY_JOB},
             {"date", PROPERTY_DATE},           {"options", PROPERTY_OPTIONS}};

GPtrArray *given_sections(SectionKind kind, const char *path, const char *const *headings) {
    GPtrArray *sections = g_ptr_array_new();
    FOR_EACH_PTR (SettingsSection, section, settings_sections(kind))
        if (section_applies(section, path, headings))
            g_ptr_array_insert(sections, 0, section);
    return sections;
}

bool given_role_is(const GPtrArray *reads, const char *role) {
    FOR_EACH_PTR (const SettingsSection, section, reads)
        FOR_EACH (const Setting, setting, section->entries)
            if (g_str_equal(setting->key, "role"))
                return g_str_equal(setting->value, role);
    return false;
}

const char *given_key_of(const GPtrArray *reads, const char *column) {
    FOR_EACH_PTR (const SettingsSection, section, reads)
        FOR_EACH (const Setting, setting, section->entries)
            if (!text_is_among(setting->key, "key note role") &&
                text_same_plain(setting->value, column))
                return setting->key;
    return NULL;
}

static bool lists_field(const char *list, const char *field) {
    g_auto(GStrv) names = g_strsplit(list, ";", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *key = field_key(*name);
        if (g_str_equal(key, field))
            return true;
    }
    return false;
}

const char *given_use_of(const GPtrArray *reads, const char *field) {
    FOR_EACH_PTR (const SettingsSection, section, reads)
        FOR_EACH (const Setting, setting, section->entries)
            if (text_is_among(setting->key, USE_KEY " " USE_NOTE) &&
                lists_field(setting->value, field))
                return setting->key;
    return NULL;
}

void given_add_keys(Report *report, const GPtrArray *reads) {
    if (!reads->len || (!report->details->options && !report->details->settings->len))
        return;
    g_autoptr(GArray) fields = report_all_fields(report);
    FOR_EACH (const Field, field, fields)
        if (text_same(given_use_of(reads, field->key), USE_KEY))
            report_add_field(report, field->key, field->value, USE_KEY);
}

void given_fill(Report *report, const GPtrArray *sets, const char *path) {
    FOR_EACH_PTR (const SettingsSection, section, sets) {
        g_autofree char *at = g_strdup_printf("[set %s] in " SETTINGS_FILE, section->subject);
        for (size_t i = 0; i < G_N_ELEMENTS(FACTS); i++) {
            g_autofree char *value = section_value(section, path, FACTS[i].key);
            g_autofree char *runtime =
                value && FACTS[i].property == PROPERTY_RUNTIME ? runtime_name(value) : NULL;
            Date date =
                parse_page_date(FACTS[i].property == PROPERTY_DATE ? text_or(value, "") : "");
            report_offer(report, *date.iso.text ? date.iso.text : text_or(runtime, value),
                         (Origin){FACTS[i].property, RANK_SETTINGS, .at = g_intern_string(at)});
        }
    }
}

static void rename_fact(Report *report, Property property, const GArray *renames) {
    const char **text = property_value(report, property);
    FOR_EACH (const Setting, setting, renames)
        if (*setting->value && text_same_plain(*text, setting->key)) {
            *text = report_keep(report, setting->value);
            Rank rank = MAX(report_rank(report, property), RANK_SETTINGS);
            report_set_origin(report, (Origin){property, rank, .at = "[rename] in " SETTINGS_FILE,
                                               .is_chosen = true});
            report->config.nameless &= property != PROPERTY_NAME;
            return;
        }
}

void given_rename(Report *report) {
    FOR_EACH_PTR (const SettingsSection, section, settings_sections(RENAME_SECTIONS)) {
        rename_fact(report, PROPERTY_NAME, section->entries);
        rename_fact(report, PROPERTY_COMPONENT, section->entries);
        rename_fact(report, PROPERTY_DEVICE, section->entries);
    }
}

bool given_check_set(const Setting *setting, GError **error) {
    static const char KEYS[] = "name component precision device runtime job date options";
    return text_is_among(setting->key, KEYS) ||
           fail(error, ERROR_USAGE, "no field \"%s\"; there are %s", setting->key, KEYS);
}
