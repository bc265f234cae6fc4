#include "core/gate/own_rules.h"

#include "core/gate/acceptance.h"
#include "core/settings/settings.h"

// They belong to the process, as the settings do.
static GArray *sections;

static void own_rules_clear(gpointer data) {
    OwnRules *own = data;
    g_clear_pointer(&own->filter, query_free);
    g_array_unref(own->rules);
    g_free(own->text);
}

static bool take_setting(OwnRules *own, const Setting *setting, GError **error) {
    if (!text_is_among(setting->key, "fail-on budget"))
        return fail(error, ERROR_USAGE, "no key \"%s\"; there are fail-on and budget",
                    setting->key);
    g_autofree char *before = own->text;
    own->text = g_strdup_printf("%s %s=%s", before, setting->key, setting->value);
    return rules_parse(own->rules, setting->value, g_str_equal(setting->key, "budget"), error);
}

static bool take_section(const SettingsSection *section, GError **error) {
    ARRAY_ADD(sections, OwnRules, query_parse(section->subject, error), ARRAY_OF(Rule),
              g_strdup_printf("[gate %s]", section->subject));
    guint line = section->line;
    bool sound = ARRAY_LAST(sections, OwnRules)->filter != NULL;
    for (guint i = 0; sound && i < section->entries->len; i++) {
        const Setting *setting = &g_array_index(section->entries, Setting, i);
        line = setting->line;
        sound = take_setting(ARRAY_LAST(sections, OwnRules), setting, error);
    }
    g_prefix_error(error, "line %u: ", line);
    return sound;
}

bool gate_take_settings(GError **error) {
    g_clear_pointer(&sections, g_array_unref);
    sections = ARRAY_OF(OwnRules);
    g_array_set_clear_func(sections, own_rules_clear);
    FOR_EACH_PTR (const SettingsSection, section, settings_sections(GATE_SECTIONS))
        if (!take_section(section, error))
            return false;
    return settings_check(ACCEPT_SECTIONS, acceptance_check_setting, error);
}

const OwnRules *own_rules_for(const Report *report) {
    for (guint i = sections ? sections->len : 0; i-- > 0;)
        if (query_accepts(g_array_index(sections, OwnRules, i).filter, report))
            return &g_array_index(sections, OwnRules, i);
    return NULL;
}

GArray *own_rules_apply(const OwnRules *own, const GArray *rules) {
    if (!own)
        return g_array_ref((GArray *)rules);
    GArray *all = g_array_copy(own->rules);
    FOR_EACH (const Rule, rule, rules) {
        bool is_replaced = false;
        FOR_EACH (const Rule, other, own->rules)
            is_replaced |= other->kind == rule->kind && other->is_budget == rule->is_budget;
        if (!is_replaced)
            g_array_append_val(all, *rule);
    }
    return all;
}
