#include "tests/support/reports.h"

#define LOG "invented/export.log"

static void the_export_block_is_read(void) {
    g_autoptr(Report) report = SAMPLE(LOG, NULL);
    g_assert_cmpstr(report->id.name, ==, "Demo_Classifier");
    g_assert_cmpstr(report->id.device, ==, "Samsung Galaxy S23");
    g_assert_cmpstr(report->id.runtime, ==, "tflite");
    g_assert_cmpfloat(inference_time(report), ==, 1400);
    g_assert_cmpfloat(report->stages[STAGE_INFERENCE].time.rounding, ==, 50);
    g_assert_cmpfloat(report->stages[STAGE_INFERENCE].memory.high, ==, 19 * MEBIBYTE);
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
    g_assert_cmpstr(export->id.device, ==, "QCS6490 (Proxy)");
    g_assert_cmpstr(format_pace(report_pace(export)).text, ==, "<0.1 ms");
    g_assert_cmpstr(result->job_id, ==, "jdemo0007");
    g_assert_cmpfloat(result->stages[STAGE_WARM_LOAD].time.value, ==, 80100);
    g_assert_false(known(result->stages[STAGE_INFERENCE].memory.high));
}

static void a_notebook_gives_its_outputs(void) {
    g_autoptr(Report) report = SAMPLE(CASES "json/notebook.ipynb", NULL);
    g_assert_cmpstr(report->id.name, ==, "Net");
    g_assert_cmpfloat(inference_time(report), ==, 300);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(the_export_block_is_read);
    ADD_TEST(the_compile_job_above_is_not_taken);
    ADD_TEST(all_three_kinds_are_found_in_one_log);
    ADD_TEST(a_notebook_gives_its_outputs);
    return g_test_run();
}
