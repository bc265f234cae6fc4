#include "core/report/plausibility.h"
#include "tests/support/reports.h"

static void every_field_is_read(void) {
    g_autoptr(Report) report = SAMPLE("real/whisper_quantized.txt", NULL);
    g_assert_cmpstr(report->job_id, ==, "jpern3o8g");
    g_assert_cmpstr(report->config.name, ==, "whisper_small_quantized_decoder");
    g_assert_cmpstr(report->config.device, ==, "Dragonwing IQ-9075 EVK");
    g_assert_cmpstr(report->config.runtime, ==, "onnx");
    g_assert_cmpstr(report->os, ==, "Qualcomm Linux 1.7");
    g_assert_cmpstr(report->details->options, ==, "--qairt_version 2.42");
    assert_holds(report->completed, "2026-04-18T08:46");
    g_assert_cmpint(report->status, ==, STATUS_PASSED);
    g_assert_cmpfloat(inference_time(report), ==, 9070);
    g_assert_cmpfloat(report->details->stages[STAGE_FIRST_LOAD].time.value, ==, 328000);
    g_assert_cmpfloat(report->inference.memory.high, ==, 62 * MEBIBYTE);
    g_assert_cmpuint(report->placement.on[UNIT_NPU], ==, 2878);
    g_assert_cmpuint(report->details->inputs->len, ==, 51);
    g_assert_cmpstr(ARRAY_LAST(report->details->inputs, Input)->name, ==, "position_ids");
    g_assert_cmpuint(report->warnings->len, ==, 0);
}

static void a_saved_or_pasted_page_equals_a_clean_one(void) {
    char *variants[] = {
        sample_text(PAGE, "\n", "\r\n", NULL),
        sample_text(PAGE, "\n", "  \n\n", NULL),
        sample_text(PAGE, "Profile Job", "\xEF\xBB\xBFProfile Job", NULL),
        sample_text(PAGE, " ms", "\u00A0ms", "‑", "-", NULL),
        sample_text(PAGE, "Estimated Inference", "Minimum Inference", NULL),
        sample_text(PAGE, "|---|---|---|\n", "", "|---|---|\n", "", "\n| ", "\n", " |\n", "\n",
                    "\n- ", "\n", " | ", "\t", "3\tSM", "3 | SM", "]cache", "]\ncache",
                    "]Completion", "]\nCompletion", "latestVersions", "latest\nVersions", NULL),
    };
    g_autoptr(Report) clean = SAMPLE(PAGE, NULL);
    g_autofree char *wanted = report_as_json(clean);
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        g_autoptr(Report) report = read_one(PAGE, variants[i]);
        g_autofree char *got = report_as_json(report);
        g_assert_cmpstr(got, ==, wanted);
    }
}

static void a_mis_scaled_page_keeps_its_figures_and_offers_likely_ones(void) {
    g_autoptr(Report) report = SAMPLE("real/whisper_float.txt", NULL);
    Stage likely;
    g_assert_true(report->suspect);
    g_assert_nonnull(report_warning(report, WARNING_SCALE));
    assert_near(inference_time(report), 94.2e6);
    g_assert_true(report_likely_stage(report, STAGE_INFERENCE, &likely));
    assert_near(likely.time.value, 94200);

    g_autoptr(Report) slow = SAMPLE(PAGE, "4.10 ms", "3.00 min", NULL);
    g_assert_false(slow->suspect);
}

static void doubts_become_warnings(void) {
    static const char *const cases[][3] = {
        {"3/2/2026, 9:15:00 AM", "03/02/2026, 21:15:00", WARNING_DATE},
        {"Inference | 4.10", "Inference | 5.10", WARNING_CONFLICT},
        {"Compute Units", "Something new\nCompute Units", WARNING_TEXT},
        {"int32[1, 1]", "int32[99999999999, 99999999999]", WARNING_VALUE},
        {"3.05 s", "-3.05 s", WARNING_TEXT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Report) report = SAMPLE(PAGE, cases[i][0], cases[i][1], NULL);
        g_assert_cmpuint(report->warnings->len, ==, 1);
        g_assert_cmpstr(ARRAY_LAST(report->warnings, Warning)->code, ==, cases[i][2]);
    }
}

static void a_page_cut_anywhere_gives_no_wrong_figure(void) {
    g_autofree char *whole = sample_text(PAGE, NULL);
    size_t last_table = (size_t)(strstr(whole, "| Lite RT") - whole);
    for (size_t length = 1; length < last_table; length++) {
        g_autofree char *text = g_strndup(whole, length);
        g_autoptr(GPtrArray) reports = try_reading(PAGE, text, NULL);
        if (!reports)
            continue;
        const Report *report = reports->pdata[0];
        guint layers = placement_total(report->placement);
        g_assert_nonnull(report_warning(report, WARNING_INCOMPLETE));
        g_assert_true(!known(inference_time(report)) || inference_time(report) == 4100);
        g_assert_true(layers == 0 || layers == 412);
    }
}

static void an_unknown_table_is_kept(void) {
    g_autoptr(Report) report = SAMPLE(PAGE, "QNN Delegate", "Next Delegate", NULL);
    const Fact *last = ARRAY_LAST(report->details->settings, Fact);
    g_assert_cmpstr(last->heading, ==, "Next Delegate");
    g_assert_cmpstr(last->value, ==, "kHtpFp16");
}

static void pages_joined_in_one_file_are_two_jobs(void) {
    g_autofree char *first = sample_text(PAGE, NULL);
    g_autofree char *second = sample_text("invented/after.txt", NULL);
    g_autoptr(Collection) both = read_all("both.txt", g_strconcat(first, second, NULL));
    g_assert_cmpuint(both->reports->len, ==, 2);
    g_assert_cmpfloat(inference_time(both->reports->pdata[1]), ==, 6350);
}

static void other_files_are_refused_with_the_reason(void) {
    assert_refused("a.txt", " \n", "empty");
    assert_refused("a.txt", "Shopping list\n", "no table");
    assert_refused("a.txt", "Profile Job Results\ncaf\xE9\n", "line 2 is not UTF-8");
}

static void colour_codes_change_nothing(void) {
    g_autoptr(Report) report = SAMPLE(PAGE, "4.10 ms", "\x1b[32m4.10 ms\x1b[0m", NULL);
    g_assert_cmpfloat(inference_time(report), ==, 4100);
    g_assert_cmpuint(report->warnings->len, ==, 0);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(every_field_is_read);
    ADD_TEST(a_saved_or_pasted_page_equals_a_clean_one);
    ADD_TEST(a_mis_scaled_page_keeps_its_figures_and_offers_likely_ones);
    ADD_TEST(doubts_become_warnings);
    ADD_TEST(a_page_cut_anywhere_gives_no_wrong_figure);
    ADD_TEST(an_unknown_table_is_kept);
    ADD_TEST(pages_joined_in_one_file_are_two_jobs);
    ADD_TEST(other_files_are_refused_with_the_reason);
    ADD_TEST(colour_codes_change_nothing);
    return g_test_run();
}
