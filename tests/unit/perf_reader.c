#include "tests/support/reports.h"

static Collection *read_perf(const char *name) {
    return read_all("models/net/perf.yaml", sample_text(name, NULL));
}

static void the_list_of_models_is_in_microseconds_and_bytes(void) {
    g_autoptr(Collection) all = read_perf(CASES "perf/layout1.yaml");
    g_assert_cmpuint(all->reports->len, ==, 2);
    const Report *passed = all->reports->pdata[0], *failed = all->reports->pdata[1];
    g_assert_cmpstr(passed->config.name, ==, "net");
    g_assert_cmpstr(passed->config.runtime, ==, "qnn");
    g_assert_cmpstr(passed->config.device, ==, "Samsung Galaxy S23");
    g_assert_cmpfloat(inference_time(passed), ==, 1500);
    g_assert_cmpfloat(passed->inference.memory.high, ==, 4096);
    g_assert_cmpint(failed->status, ==, STATUS_FAILED);
    g_assert_cmpstr(failed->config.precision, ==, passed->config.precision);
    g_assert_false(known(inference_time(failed)));
}

static void the_tree_of_precisions_is_in_milliseconds_and_megabytes(void) {
    g_autoptr(Collection) all = read_perf(PERF);
    g_assert_cmpuint(all->reports->len, ==, 8);
    const Report *report = all->reports->pdata[1];
    g_assert_cmpstr(report->config.precision, ==, "float");
    g_assert_cmpstr(report->config.runtime, ==, "qnn_dlc");
    g_assert_cmpfloat(inference_time(report), ==, 7216);
    g_assert_cmpfloat(report->inference.memory.high, ==, 60 * MEBIBYTE);
}

static void the_flat_list_loses_its_prefixes(void) {
    g_autoptr(Report) report = SAMPLE(CASES "perf/layout3.yaml", NULL);
    g_assert_cmpstr(report->config.precision, ==, "w8a8");
    g_assert_cmpstr(report->config.runtime, ==, "qnn_dlc");
    g_assert_cmpstr(report->job_id, ==, "jdemo0001");
    g_assert_cmpfloat(inference_time(report), ==, 1500);
    g_assert_cmpuint(report->placement.on[UNIT_CPU], ==, 1);
}

static void fewer_tokens_a_second_is_slower(void) {
    g_autoptr(Report) a = SAMPLE(CASES "perf/language_model.yaml", NULL);
    g_autoptr(Report) b = SAMPLE(CASES "perf/language_model.yaml", "12.5", "10", NULL);
    g_assert_cmpuint(a->config.context_length, ==, 4096);
    g_assert_cmpfloat(a->details->first_token.high, ==, 3200000);
    g_assert_cmpint(judge_reports(a, b, 0.05).verdict, ==, VERDICT_SLOWER);
    assert_near(judge_reports(a, b, 0.05).ratio, 1.25);
}

static void a_time_that_wrapped_round_is_suspect(void) {
    g_autoptr(Report) report = SAMPLE(CASES "perf/layout3.yaml", "1.5", "1.8446744e+16", NULL);
    g_assert_true(report->suspect);
}

static void aliases_and_broken_yaml_are_refused(void) {
    assert_refused("perf.yaml", "precisions:\n  a: &x {performance_metrics: 1}\n  b: *x\n",
                   "line 3: YAML aliases");
    assert_refused("perf.yaml", "precisions:\n  performance_metrics: [\n", "not valid YAML");
}

static void assert_slip_named(const char *old, const char *new, const char *reason) {
    g_autofree char *text = sample_text(PERF, old, new, NULL);
    assert_refused("perf.yaml", text, reason);
}

static void a_job_that_no_layout_finds_is_not_lost(void) {
    const char *reason = "is where no layout has a job";
    assert_slip_named("components:", "component:", reason);
    assert_slip_named("performance_metrics:", "Performance_metrics:", reason);
    assert_slip_named("      DemoSegmenter:\n", "", reason);
    assert_refused("perf.yaml",
                   "performance_metrics:\n- device: A\n  metric:\n    layer_counts: {}\n",
                   "line 4: \"layer_counts\"");
}

static void a_figure_beside_the_metrics_is_not_lost(void) {
    g_autofree char *text =
        sample_text(CASES "perf/layout3.yaml", "  layer_counts", "layer_counts", NULL);
    assert_refused("perf.yaml", text, "line 6: \"layer_counts\"");
}

static void keys_that_only_resemble_a_job_are_let_be(void) {
    g_autoptr(Report) report =
        SAMPLE(CASES "perf/layout3.yaml", "performance_metrics:",
               "inference_time_unit: ms\ncompile: {job_id: jdemo0009}\nperformance_metrics:", NULL);
    g_assert_cmpfloat(inference_time(report), ==, 1500);
    g_autoptr(GError) error = NULL;
    g_assert_null(
        try_reading("README.md", "---\nsupported_devices: [a]\ntags: a\ntags: b\n", &error));
    g_assert_true(error_is_no_report(error));
}

static void a_key_that_comes_twice_is_refused(void) {
    assert_slip_named("8.200\n", "8.200\n              inference_time_milliseconds: 99\n",
                      "line 12: \"inference_time_milliseconds\" is already on line 11");
    assert_slip_named("  w8a8:", "precisions:\n  w8a8:", "\"precisions\" is already on line");
    g_autoptr(GString) many = g_string_new("precisions:\n");
    for (int i = 0; i <= 40; i++)
        g_string_append_printf(many, "  w%d: {}\n", i % 40);
    assert_refused("perf.yaml", many->str, "line 42: \"w0\" is already on line 2");
}

static void the_summary_of_the_first_layout_holds_no_jobs(void) {
    g_autoptr(Collection) all =
        read_all("perf.yaml",
                 sample_text(CASES "perf/layout1.yaml",
                             "models:", "aggregated:\n  qnn: {inference_time: 5}\nmodels:", NULL));
    g_assert_cmpuint(all->reports->len, ==, 2);
}

static void layer_counts_that_miss_their_total_are_left_out(void) {
    g_autoptr(Report) report = SAMPLE(CASES "perf/layout3.yaml", "cpu: 1", "CPU: 1", NULL);
    g_assert_cmpuint(placement_total(report->placement), ==, 0);
    assert_holds(report_warning(report, WARNING_VALUE)->message,
                 "add up to 3, not to their total of 4");
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(the_list_of_models_is_in_microseconds_and_bytes);
    ADD_TEST(the_tree_of_precisions_is_in_milliseconds_and_megabytes);
    ADD_TEST(the_flat_list_loses_its_prefixes);
    ADD_TEST(fewer_tokens_a_second_is_slower);
    ADD_TEST(a_time_that_wrapped_round_is_suspect);
    ADD_TEST(aliases_and_broken_yaml_are_refused);
    ADD_TEST(a_job_that_no_layout_finds_is_not_lost);
    ADD_TEST(a_figure_beside_the_metrics_is_not_lost);
    ADD_TEST(keys_that_only_resemble_a_job_are_let_be);
    ADD_TEST(a_key_that_comes_twice_is_refused);
    ADD_TEST(the_summary_of_the_first_layout_holds_no_jobs);
    ADD_TEST(layer_counts_that_miss_their_total_are_left_out);
    return g_test_run();
}
