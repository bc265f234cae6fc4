#include "tui/cli/options.h"

#include "core/base/error.h"
#include "core/gate/rule.h"
#include "core/load/cache.h"
#include "core/load/load_history.h"
#include "core/load/load_settings.h"
#include "core/query/total.h"
#include "core/settings/settings.h"
#include <errno.h>
#include <unistd.h>

static bool set_directory(Request *request, const char *value, GError **error) {
    (void)request;
    if (chdir(value) != 0)
        return fail(error, ERROR_USAGE, "%s: %s", value, g_strerror(errno));
    return true;
}

static bool set_format(Request *request, const char *value, GError **error) {
    request->format = output_format_named(value);
    return request->format ||
           fail(error, ERROR_USAGE, "no format \"%s\"; there are text, json, markdown and csv",
                value);
}

// A second filter narrows the first.
static bool set_filter(Request *request, const char *value, GError **error) {
    g_autofree char *before = request->filter;
    request->filter = before ? g_strjoin(" ", before, value, NULL) : g_strdup(value);
    g_clear_pointer(&request->query, query_free);
    request->query = query_parse(request->filter, error);
    return request->query != NULL;
}

static bool set_sort(Request *request, const char *value, GError **error) {
    request->has_order = true;
    request->order = sort_parse(value);
    return *sort_name(request->order) ||
           fail(error, ERROR_USAGE, "needs a key, such as time or device");
}

static bool set_by(Request *request, const char *value, GError **error) {
    return field_list_parse(value, &request->by, error);
}

static bool set_metric(Request *request, const char *value, GError **error) {
    request->metric = name_index(METRIC_NAMES, METRIC_COUNT, value);
    return request->metric < METRIC_COUNT ||
           fail(error, ERROR_USAGE, "\"%s\" is not time, median, load, memory or accuracy", value);
}

// A second one adds its counts to the first.
static bool set_total(Request *request, const char *value, GError **error) {
    bool adds = request->total && !g_str_equal(request->total, "all");
    g_autofree char *both = g_strconcat(adds ? request->total : "", adds ? "," : "", value, NULL);
    request->total = g_intern_string(both);
    return total_check(both, error);
}

static bool set_layers(Request *request, const char *value, GError **error) {
    request->has_layers = true;
    request->layers = name_index(GROUPING_NAMES, GROUPING_COUNT, value);
    return request->layers < GROUPING_COUNT ||
           fail(error, ERROR_USAGE, "\"%s\" is not tree, op, unit or flat", value);
}

static bool set_threshold(Request *request, const char *value, GError **error) {
    Quantity percent;
    const char *rest = value;
    if (!g_ascii_isdigit(*value) || !quantity_scan(&rest, &percent) ||
        (*rest && !g_str_equal(text_skip_spaces(rest), "%")))
        return fail(error, ERROR_USAGE, "\"%s\" is not a percentage, such as 5 or 2.5", value);
    request->threshold = percent.value / 100;
    return true;
}

static bool add_fail_on(Request *request, const char *value, GError **error) {
    return rules_parse(request->rules, value, false, error);
}

static bool add_budget(Request *request, const char *value, GError **error) {
    return rules_parse(request->rules, value, true, error);
}

static bool set_theme(Request *request, const char *value, GError **error) {
    (void)error;
    g_free(request->theme_name);
    request->theme_name = g_strdup(value);
    return true;
}

static bool set_colour(Request *request, const char *value, GError **error) {
    static const char *const NAMES[] = {"auto", "always", "never"};
    request->colour = name_index(NAMES, COLOUR_CHOICE_COUNT, value);
    return request->colour < COLOUR_CHOICE_COUNT ||
           fail(error, ERROR_USAGE, "\"%s\" is not auto, always or never", value);
}

static bool set_width(Request *request, const char *value, GError **error) {
    enum { LEAST = 20, MOST = 10000 };
    gint64 width = 0;
    if (!g_ascii_string_to_signed(value, 10, LEAST, MOST, &width, NULL))
        return fail(error, ERROR_USAGE, "\"%s\" is not a number from %d to %d", value, LEAST, MOST);
    request->width = (int)width;
    return true;
}

static bool set_since(Request *request, const char *value, GError **error) {
    enum { MOST = 100000 };
    char *unit = NULL;
    guint64 count = g_ascii_strtoull(value, &unit, 10);
    bool is_weeks = g_regex_match_simple("^[ .]?(w|weeks?)([ .]ago)?$", unit, 0, 0);
    bool is_age = unit > value && count < MOST &&
                  (is_weeks || g_regex_match_simple("^[ .]?(d|days?)([ .]ago)?$", unit, 0, 0));
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GDateTime) then =
        is_age ? g_date_time_add_days(now, -(int)count * (is_weeks ? 7 : 1)) : NULL;
    g_autofree char *day = then ? g_date_time_format(then, "%F") : NULL;
    Label iso = parse_date(text_or(day, value), ORDER_UNKNOWN).iso;
    if (!*iso.text)
        return fail(error, ERROR_USAGE,
                    "\"%s\" is not a date such as 2026-03-01, or an age such as \"7 days\"", value);
    request->since = g_intern_string(iso.text);
    return true;
}

static bool set_mine(Request *request, const char *value, GError **error) {
    Quantity time;
    if (!parse_time(value, NULL, &time) || time.value <= 0)
        return fail(error, ERROR_USAGE, "\"%s\" is not a time with its unit, such as 14ms", value);
    request->mine_us = time.value;
    return true;
}

static bool set_into(Request *request, const char *value, GError **error) {
    (void)error;
    g_free(request->into);
    request->into = g_strdup(value);
    return true;
}

static bool add_mentioned(Request *request, const char *value, GError **error) {
    (void)error;
    if (!request->mentioned)
        request->mentioned = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(request->mentioned, g_strdup(value));
    return true;
}

static bool set_recent(Request *request, const char *value, GError **error) {
    enum { MOST = 1000 };
    guint64 count = 0;
    if (!g_ascii_string_to_unsigned(value, 10, 1, MOST, &count, NULL))
        return fail(error, ERROR_USAGE, "\"%s\" is not a number from 1 to %d", value, MOST);
    request->recent = (guint)count;
    return true;
}

#define FOR_RESULTS (FOR_LIST | FOR_SHOW | FOR_DIFF | FOR_LOG | FOR_COMPARE)
#define SWITCH(field) NULL, offsetof(Request, field)

const Option OPTIONS[] = {
    {"directory", 'C', "DIR", NULL, FOR_ALL, "run as if started in DIR", set_directory},
    {"format", 0, "FORMAT", "text json markdown csv", FOR_RESULTS,
     "print text, json, markdown or csv instead of opening a screen", set_format},
    {"filter", 0, "QUERY", NULL, FOR_ALL,
     "words that must all occur, as in 'whisper device:S24 runtime=onnx|tflite !proxy time<5ms'",
     set_filter},
    {"sort", 0, "KEY", "name device time median load memory accuracy date change", FOR_RESULTS,
     "a figure such as time or accuracy, any field, date or change; a leading - reverses",
     set_sort},
    {"by", 0, "FIELD,...", "runtime,precision device runtime precision name component", FOR_LIST,
     "a table with these fields across, as in runtime,precision", set_by},
    {"metric", 0, "METRIC", "time median load memory accuracy", FOR_LIST,
     "what the table shows: time, median, load, memory or accuracy", set_metric},
    {"overview", 0, NULL, NULL, FOR_LIST, "print a row for each model, with what got slower",
     SWITCH(overview)},
    {"total", 0, "COUNTS", "all", FOR_LIST | FOR_SHOW | FOR_DIFF | FOR_COMPARE,
     "sum each model's components: all, or decoder=50 to count one 50 times", set_total},
    {"threshold", 0, "PCT", NULL, FOR_ALL, "the smallest change of time that counts (5)",
     set_threshold},
    {"all", 0, NULL, NULL, FOR_ALL, "print unchanged rows too, and long lists in full",
     SWITCH(all)},
    {"layers", 0, "GROUPING", "tree op unit flat", FOR_SHOW | FOR_DIFF,
     "print the layers by tree, op, unit or flat", set_layers},
    {"mine", 0, "TIME", NULL, FOR_SHOW,
     "say why your app may take TIME, such as 14ms, and AI Hub less", set_mine},
    {"explain", 0, NULL, NULL, FOR_LIST,
     "say what was read from each file, by which key, or why nothing was", SWITCH(explain)},
    {"since", 0, "DATE", NULL, FOR_LOG,
     "only what changed from 2026-03-01 on, or in the last '7 days'", set_since},
    {"fail-on", 0, "RULE,...",
     "time=10% median=10% p95=20% load=20% memory=20% peak=50% accuracy=2% fallback cpu missing "
     "new",
     FOR_DIFF | FOR_LOG,
     "exit 1 on growth past time=10%, time=0.5ms, median=, p95=, load=, memory= or peak=, on a "
     "loss past accuracy=2%, or on fallback, cpu, missing or new; a log takes time= and accuracy=",
     add_fail_on},
    {"budget", 0, "RULE,...", "time= load= memory=", FOR_LIST | FOR_DIFF,
     "exit 1 on a job past time=33ms, load=2s or memory=200MB", add_budget},
    {"into", 0, "DIR", NULL, FOR_FETCH, "save fetched jobs in DIR, not in this folder", set_into},
    {"mentioned", 0, "PATH", NULL, FOR_FETCH,
     "fetch the jobs that the files in PATH name but do not hold in full", add_mentioned},
    {"recent", 0, "N", NULL, FOR_FETCH, "fetch your latest N jobs", set_recent},
    {"logs", 0, NULL, NULL, FOR_FETCH, "save each job's logs too", SWITCH(logs)},
    {"no-cache", 0, NULL, NULL, FOR_ALL, "neither read nor write the cache of histories",
     SWITCH(no_cache)},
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

static const char DEFAULTS[] = "threshold filter sort all ascii mouse color width";

static gboolean on_option(const char *spelling, const char *value, gpointer data, GError **error) {
    Request *request = data;
    const Option *option = OPTIONS;
    while (spelling[1] == '-' ? !g_str_equal(spelling + 2, option->name)
                              : spelling[1] != option->letter)
        option++;
    request->given |= G_GUINT64_CONSTANT(1) << (option - OPTIONS);
    if (!option->apply)
        G_STRUCT_MEMBER(bool, request, (glong)option->switch_offset) = true;
    else if (!option->apply(request, value, error))
        g_prefix_error(error, "%s: ", spelling);
    return !*error;
}

bool request_parse(Request *request, char **arguments, GError **error) {
    *request = (Request){.threshold = 0.05, .rules = ARRAY_OF(Rule)};
    GOptionEntry entries[G_N_ELEMENTS(OPTIONS) + 1] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->words}};
    for (size_t i = 0; OPTIONS[i].name; i++)
        entries[i + 1] =
            (GOptionEntry){OPTIONS[i].name, OPTIONS[i].letter,
                           OPTIONS[i].value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
                           G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION(gpointer) on_option};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    GOptionGroup *group = g_option_group_new("", "", "", request, NULL);
    g_option_group_add_entries(group, entries);
    g_option_context_set_main_group(context, group);
    g_option_context_set_help_enabled(context, FALSE);
    g_auto(GStrv) copy = g_strdupv(arguments);
    if (!g_option_context_parse_strv(context, &copy, error))
        return false;
    request->words = request->words ? request->words : g_new0(char *, 1);
    return true;
}

// Only some options have defaults: a repository may not move the user to another folder, make
// hubdiff open a file, or turn a screen into a gate.
static bool take_default(Request *request, const Setting *given, Commands command, GError **error) {
    const Option *option = OPTIONS;
    while (option->name && !g_str_equal(option->name, given->key))
        option++;
    if (!text_is_among(given->key, DEFAULTS))
        return fail(error, ERROR_USAGE, "no key \"%s\"; there are ignore %s", given->key, DEFAULTS);
    // A value is checked even where it is not used.
    g_auto(Request) unused = {.rules = ARRAY_OF(Rule)};
    bool applies = option->commands & command &&
                   !(request->given & G_GUINT64_CONSTANT(1) << (option - OPTIONS));
    Request *target = applies ? request : &unused;
    if (option->apply)
        return option->apply(target, given->value, error);
    G_STRUCT_MEMBER(bool, target, (glong)option->switch_offset) = g_str_equal(given->value, "true");
    return text_is_among(given->value, "true false") ||
           fail(error, ERROR_USAGE, "%s is true or false", given->key);
}

bool request_take_defaults(Request *request, Commands command, GError **error) {
    if (!load_settings(error))
        return false;
    FOR_EACH_PTR (const SettingsSection, section, settings_sections(HUBDIFF_SECTIONS))
        FOR_EACH (const Setting, given, section->entries)
            if (!take_default(request, given, command, error)) {
                g_prefix_error(error, "%s: line %u: ", settings_path(), given->line);
                return false;
            }
    if (!request->no_cache)
        cache_allow();
    const char *theme = text_or(request->theme_name, g_getenv("HUBDIFF_THEME"));
    return theme_load(&request->theme, theme && *theme ? theme : SHIPPED_THEMES->name, error);
}

void request_clear(Request *request) {
    g_strfreev(request->words);
    g_free(request->filter);
    g_free(request->theme_name);
    g_free(request->into);
    g_clear_pointer(&request->mentioned, g_ptr_array_unref);
    g_clear_pointer(&request->query, query_free);
    g_clear_pointer(&request->rules, g_array_unref);
}

const Option *request_stray_option(const Request *request, Commands command) {
    for (const Option *option = OPTIONS; option->name; option++)
        if (request->given & G_GUINT64_CONSTANT(1) << (option - OPTIONS) &&
            !(option->commands & command))
            return option;
    return NULL;
}

bool request_check_fields(const Request *request, const GPtrArray *reports, GError **error) {
    if (!query_check(request->query, reports, error))
        g_prefix_error(error, "--filter: ");
    else if (!sort_check(request->order, reports, error))
        g_prefix_error(error, "--sort: ");
    return !*error;
}

GateRequest request_gate(const Request *request) {
    return (GateRequest){request->rules, request->filter, load_history_between};
}
