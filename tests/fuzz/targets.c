#include "tests/fuzz/targets.h"

#include "core/load/load.h"
#include "tests/support/reports.h"

#include "core/gate/gate.h"
#include "core/gate/own_rules.h"
#include "core/layers/fold.h"
#include "core/read/read.h"
#include "core/settings/settings.h"
#include "tui/print/print.h"
#include "tui/style/glyph.h"
#include "tui/view/layers.h"
#include "tui/view/report.h"

static void assert_only_text(const GString *text) {
    g_assert_true(g_utf8_validate_len(text->str, text->len, NULL));
    for (const char *at = text->str; *at; at = g_utf8_next_char(at))
        g_assert_true(*at == '\n' || !g_unichar_iscntrl(g_utf8_get_char(at)));
}

static void print_every_way(const Result *result) {
    for (const OutputFormat *format = OUTPUT_FORMATS; format->name; format++) {
        g_autoptr(GString) text = g_string_new(NULL);
        format->print(text, result, &(Paper){.width = 90});
        assert_only_text(text);
    }
}

static void make_panes(const Report *report) {
    table_free(inputs_view(report));
    table_free(stages_view(report));
    table_free(options_view(report));
    table_free(runs_view(report));
    table_free(log_messages_view(report));
    for (Grouping grouping = 0; grouping < GROUPING_COUNT; grouping++) {
        g_autoptr(CostTree) tree = cost_tree_fold(cost_tree_of(report, grouping));
        g_autoptr(Table) layers = layers_view((LayerList){tree, tree->root, .is_nested = true});
        for (guint i = 0; i < layers->nodes->len; i++)
            table_row(layers, i);
        table_free(icicle_view(tree, tree->root, NULL, 78, 3));
    }
}

static void run_reader(GBytes *input, const char *path) {
    static Report *other;
    other = other ? other : SAMPLE("invented/detector_after.json", NULL);
    g_autoptr(Collection) collection = load_bytes(path, path, input, true);
    if (!collection->reports->len)
        return;
    const Report *last = collection->reports->pdata[collection->reports->len - 1];
    assert_report_laws(last);
    make_panes(last);
    print_every_way(&(Result){RESULT_SHOW, collection->problems, .collection = collection,
                              .reports = collection->reports});
    print_every_way(&(Result){RESULT_SHOW, collection->problems, .collection = collection,
                              .reports = collection->reports, .mine_us = 14000});
    g_autoptr(Comparison) comparison =
        comparison_new(collection_of(other), collection_copy(collection), NULL, 0.05);
    g_autoptr(Incidents) incidents = incidents_of_diff(comparison, NULL);
    print_every_way(&(Result){RESULT_DIFF, comparison->problems, .incidents = incidents,
                              .comparison = comparison});
}

static char *text_of(GBytes *input) {
    size_t size = 0;
    const char *data = g_bytes_get_data(input, &size);
    return g_strndup(text_or(data, ""), size);
}

static void run_filter(GBytes *input, const char *path) {
    static Report *report;
    report = report ? report : SAMPLE(path, NULL);
    g_autofree char *text = text_of(input);
    g_autoptr(GError) error = NULL;
    g_autoptr(Query) query = query_parse(text, &error);
    g_autofree char *search = search_text(report);
    g_assert_true(!query != !error);
    g_assert_true(query_accepts(query, report) == query_matches(query, search));
}

static void run_theme(GBytes *input, const char *path) {
    (void)path;
    g_autofree char *text = text_of(input);
    g_autoptr(GError) error = NULL;
    Theme theme = theme_shipped("default");
    g_assert_true(theme_parse(&theme, text, &error) == !error);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        Style style = theme_style(&theme, role, 8);
        g_assert_true(style.foreground < 8 && style.background < 8);
    }
}

static void run_settings(GBytes *input, const char *path) {
    g_autofree char *text = text_of(input);
    g_autoptr(GError) error = NULL;
    if (settings_parse("/", text, &error) && read_check_settings(&error) &&
        gate_take_settings(&error)) {
        g_autofree char *table = sample_text(path, NULL);
        g_autoptr(GPtrArray) reports = try_reading("/data/fleet.csv", table, NULL);
        for (guint i = 0; reports && i < reports->len; i++)
            own_rules_for(reports->pdata[i]);
    } else {
        g_assert_true(g_str_has_prefix(error->message, "line "));
    }
    settings_forget();
}

const FuzzTarget FUZZ_TARGETS[] = {
    {"page", run_reader, "page.txt"},
    {"json", run_reader, "net_jaaaaaaaa_results.json"},
    {"console", run_reader, "export.log"},
    {"perf", run_reader, "net/perf.yaml"},
    {"log", run_reader, "runtime.log"},
    {"table", run_reader, "results.md"},
    {"csv", run_reader, "results.csv"},
    {"printed", run_reader, "printed.log"},
    {"settings", run_settings, "invented/tables/fleet.csv"},
    {"filter", run_filter, PAGE},
    {"theme", run_theme},
    {0},
};
