#include "tests/support/reports.h"

#define LOG "invented/export.log"

static void the_export_block_is_read(void) {
    g_autoptr(Report) report = SAMPLE(LOG, NULL);
    g_assert_cmpstr(report->config.name, ==, "Demo_Classifier");
    g_assert_cmpstr(report->config.device, ==, "Samsung Galaxy S23");
    g_assert_cmpstr(report->config.runtime, ==, "tflite");
    g_assert_cmpfloat(inference_time(report), ==, 1400);
    g_assert_cmpfloat(report->inference.time.rounding, ==, 50);
    g_assert_cmpfloat(report->inference.memory.high, ==, 19 * MEBIBYTE);
    g_assert_cmpuint(report->placement.on[UNIT_NPU], ==, 88);
}

static void the_compile_job_above_is_not_taken(void) {
    g_autoptr(Report) report =
        SAMPLE(LOG, "Waiting", "See https://app.aihub.qualcomm.com/jobs/jcompile1/\nWaiting", NULL);
    g_assert_cmpstr(report->job_id, ==, "jdemo0005");
}

static void all_three_kinds_are_found_in_one_log(void) {
    g_autoptr(Collection) all =
        read_all("a.log", sample_text(CASES "console/three_kinds.log", NULL));
    g_assert_cmpuint(all->reports->len, ==, 3);
    const Report *card = all->reports->pdata[0], *export = all->reports->pdata[1];
    const Report *result = all->reports->pdata[2];
    g_assert_cmpfloat(inference_time(card), ==, 1250);
    g_assert_cmpuint(card->placement.on[UNIT_CPU], ==, 2);
    g_assert_cmpstr(export->config.device, ==, "QCS6490 (Proxy)");
    g_assert_cmpstr(format_timing(report_timing(export)).text, ==, "<0.1 ms");
    g_assert_cmpstr(result->job_id, ==, "jdemo0007");
    g_assert_cmpfloat(result->details->stages[STAGE_WARM_LOAD].time.value, ==, 80100);
    g_assert_false(known(result->inference.memory.high));
}

static void a_notebook_gives_its_outputs(void) {
    g_autoptr(Report) report = SAMPLE(CASES "json/notebook.ipynb", NULL);
    g_assert_cmpstr(report->config.name, ==, "Net");
    g_assert_cmpfloat(inference_time(report), ==, 300);
}

static void a_block_is_found_after_anything(void) {
    static const char *const starts[] = {"---\nprecisions: [float]\n---\n# Card: a: b\n",
                                         "supported_devices: all\n", "{\"job\": \"jcompile1\"}\n",
                                         "Precision: 0.91\n"};
    g_autofree char *log = sample_text(LOG, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autoptr(Report) report = read_one("notes.md", g_strconcat(starts[i], log, NULL));
        g_assert_cmpfloat(inference_time(report), ==, 1400);
    }
}

static void a_page_and_a_block_share_a_file(void) {
    g_autofree char *page = sample_text(PAGE, NULL),
                    *log = sample_text(LOG, "1.4", "\x1b[1m1.4\x1b[0m", NULL);
    g_autoptr(Collection) all = read_all("notes.md", g_strjoin("\n", page, log, NULL));
    g_assert_cmpuint(all->reports->len, ==, 2);
    g_assert_cmpfloat(inference_time(all->reports->pdata[0]), ==, 4100);
    g_assert_cmpfloat(inference_time(all->reports->pdata[1]), ==, 1400);
}

static void an_accuracy_figure_is_no_precision(void) {
    g_autoptr(Report) report =
        read_one("a.log", g_strdup("Estimated inference time (ms) : 1.4\nPrecision: 0.91\n"));
    g_assert_null(report->config.precision);
}

static void a_damaged_block_is_kept_with_a_warning(void) {
    g_autoptr(Report) cut = read_one("a.log", g_strdup("Performance results on-device for Net.\n"));
    g_assert_nonnull(report_warning(cut, WARNING_INCOMPLETE));
    assert_refused("README.md", "The call returns a ProfileJobResult\n", "no table");
    g_autoptr(Report) garbled =
        read_one("a.log", g_strdup("Device : Phone\nEstimated inference time (ms) : ?\n"));
    g_assert_nonnull(report_warning(garbled, WARNING_TEXT));
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(the_export_block_is_read);
    ADD_TEST(the_compile_job_above_is_not_taken);
    ADD_TEST(all_three_kinds_are_found_in_one_log);
    ADD_TEST(a_notebook_gives_its_outputs);
    ADD_TEST(a_block_is_found_after_anything);
    ADD_TEST(a_page_and_a_block_share_a_file);
    ADD_TEST(an_accuracy_figure_is_no_precision);
    ADD_TEST(a_damaged_block_is_kept_with_a_warning);
    return g_test_run();
}
