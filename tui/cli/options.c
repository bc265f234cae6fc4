#include "tui/cli/options.h"

#include "core/base/error.h"
#include "core/compare/rule.h"
#include <errno.h>
#include <unistd.h>

static bool set_directory(Settings *settings, const char *value, GError **error) {
    (void)settings;
    if (chdir(value) != 0)
        return fail(error, ERROR_USAGE, "%s: %s", value, g_strerror(errno));
    return true;
}

static bool set_format(Settings *settings, const char *value, GError **error) {
    settings->format = output_format_named(value);
    return settings->format ||
           fail(error, ERROR_USAGE, "no format \"%s\"; there are text, json, markdown and csv",
                value);
}

// A second filter narrows the first.
static bool set_filter(Settings *settings, const char *value, GError **error) {
    g_autofree char *before = settings->filter;
    settings->filter = before ? g_strjoin(" ", before, value, NULL) : g_strdup(value);
    g_clear_pointer(&settings->query, query_free);
    settings->query = query_parse(settings->filter, error);
    return settings->query != NULL;
}

static bool set_sort(Settings *settings, const char *value, GError **error) {
    settings->has_order = true;
    return sort_parse(value, &settings->order, error);
}

static bool set_by(Settings *settings, const char *value, GError **error) {
    return field_list_parse(value, &settings->by, error);
}

static bool set_threshold(Settings *settings, const char *value, GError **error) {
    Quantity percent;
    const char *rest = value;
    if (!g_ascii_isdigit(*value) || !quantity_scan(&rest, &percent) ||
        (*rest && !g_str_equal(text_skip_spaces(rest), "%")))
        return fail(error, ERROR_USAGE, "\"%s\" is not a percentage, such as 5 or 2.5", value);
    settings->threshold = percent.value / 100;
    return true;
}

static bool add_fail_on(Settings *settings, const char *value, GError **error) {
    return rules_parse(settings->rules, value, false, error);
}

static bool add_budget(Settings *settings, const char *value, GError **error) {
    return rules_parse(settings->rules, value, true, error);
}

static bool set_theme(Settings *settings, const char *value, GError **error) {
    (void)error;
    g_free(settings->theme_name);
    settings->theme_name = g_strdup(value);
    return true;
}

static bool set_colour(Settings *settings, const char *value, GError **error) {
    static const char *const NAMES[] = {"auto", "always", "never"};
    settings->colour = name_index(NAMES, COLOUR_CHOICE_COUNT, value);
    return settings->colour < COLOUR_CHOICE_COUNT ||
           fail(error, ERROR_USAGE, "\"%s\" is not auto, always or never", value);
}

static bool set_width(Settings *settings, const char *value, GError **error) {
    enum { LEAST = 20, MOST = 10000 };
    gint64 width = 0;
    if (!g_ascii_string_to_signed(value, 10, LEAST, MOST, &width, NULL))
        return fail(error, ERROR_USAGE, "\"%s\" is not a number from %d to %d", value, LEAST, MOST);
    settings->width = (int)width;
    return true;
}

#define FOR_RESULTS (FOR_LIST | FOR_SHOW | FOR_DIFF | FOR_LOG)
#define SWITCH(field) NULL, offsetof(Settings, field)

const Option OPTIONS[] = {
    {"directory", 'C', "DIR", NULL, FOR_ALL, "run as if started in DIR", set_directory},
    {"format", 0, "FORMAT", "text json markdown csv", FOR_RESULTS,
     "print text, json, markdown or csv instead of opening a screen", set_format},
    {"filter", 0, "QUERY", NULL, FOR_ALL,
     "words that must all occur, as in 'whisper device:S24 runtime=onnx'", set_filter},
    {"sort", 0, "KEY", "name device time memory date change", FOR_RESULTS,
     "name, device, time, memory, date or change; a leading - reverses", set_sort},
    {"by", 0, "FIELD,...", "runtime,precision device runtime precision name component", FOR_LIST,
     "a table of times with these fields across, as in runtime,precision", set_by},
    {"threshold", 0, "PCT", NULL, FOR_ALL, "the smallest change of time that counts (5)",
     set_threshold},
    {"all", 0, NULL, NULL, FOR_ALL, "print unchanged rows too, and long lists in full",
     SWITCH(all)},
    {"fail-on", 0, "RULE,...", "time=10% load=20% memory=20% fallback missing", FOR_DIFF,
     "exit 1 on growth past time=10%, time=0.5ms, load=20% or memory=20%, or on fallback or "
     "missing",
     add_fail_on},
    {"budget", 0, "RULE,...", "time= load= memory=", FOR_LIST | FOR_DIFF,
     "exit 1 on a job past time=33ms, load=2s or memory=200MB", add_budget},
    {"theme", 0, "NAME|FILE", "default dark light colour-blind mono", FOR_ALL,
     "default, dark, light, colour-blind, mono, or your own", set_theme},
    {"color", 0, "WHEN", "auto always never", FOR_ALL, "auto, always or never", set_colour},
    {"ascii", 0, NULL, NULL, FOR_ALL, "draw with ASCII only", SWITCH(ascii)},
    {"width", 0, "N", NULL, FOR_ALL, "fit printed text to N columns", set_width},
    {"mouse", 0, NULL, NULL, FOR_ALL, "take clicks and the wheel", SWITCH(mouse)},
    {"help", 'h', NULL, NULL, FOR_ALL, "show the help", SWITCH(help)},
    {"version", 'V', NULL, NULL, FOR_ALL, "show the version", SWITCH(version)},
    {0},
};

static gboolean on_option(const char *spelling, const char *value, gpointer data, GError **error) {
    Settings *settings = data;
    const Option *option = OPTIONS;
    while (spelling[1] == '-' ? !g_str_equal(spelling + 2, option->name)
                              : spelling[1] != option->letter)
        option++;
    settings->given |= 1U << (option - OPTIONS);
    if (!option->apply)
        G_STRUCT_MEMBER(bool, settings, (glong)option->switch_offset) = true;
    else if (!option->apply(settings, value, error))
        g_prefix_error(error, "%s: ", spelling);
    return !*error;
}

bool settings_parse(Settings *settings, char **arguments, GError **error) {
    *settings = (Settings){.threshold = 0.05, .rules = ARRAY_OF(Rule)};
    GOptionEntry entries[G_N_ELEMENTS(OPTIONS) + 1] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings->words}};
    for (size_t i = 0; OPTIONS[i].name; i++)
        entries[i + 1] =
            (GOptionEntry){OPTIONS[i].name, OPTIONS[i].letter,
                           OPTIONS[i].value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
                           G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION(gpointer) on_option};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    GOptionGroup *group = g_option_group_new("", "", "", settings, NULL);
    g_option_group_add_entries(group, entries);
    g_option_context_set_main_group(context, group);
    g_option_context_set_help_enabled(context, FALSE);
    g_auto(GStrv) copy = g_strdupv(arguments);
    if (!g_option_context_parse_strv(context, &copy, error))
        return false;
    settings->words = settings->words ? settings->words : g_new0(char *, 1);
    const char *theme = text_or(settings->theme_name, g_getenv("HUBDIFF_THEME"));
    return settings->help ||
           theme_load(&settings->theme, theme && *theme ? theme : SHIPPED_THEMES->name, error);
}

void settings_clear(Settings *settings) {
    g_strfreev(settings->words);
    g_free(settings->filter);
    g_free(settings->theme_name);
    g_clear_pointer(&settings->query, query_free);
    g_clear_pointer(&settings->rules, g_array_unref);
}

const Option *settings_stray_option(const Settings *settings, Commands command) {
    for (const Option *option = OPTIONS; option->name; option++)
        if (settings->given & 1U << (option - OPTIONS) && !(option->commands & command))
            return option;
    return NULL;
}
