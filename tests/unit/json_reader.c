#include "tests/support/reports.h"

#define BARE "{\"execution_summary\": {\"estimated_inference_time\": 300}}"

static Report *read_json(const char *path, const char *text) {
    return read_one(path, g_strdup(text));
}

static void a_wrapped_profile_is_read_whole(void) {
    g_autoptr(Report) report = SAMPLE(PROFILE, NULL);
    g_assert_cmpstr(report->job_id, ==, "jdemo0003");
    g_assert_cmpstr(report->config.name, ==, "demo_detector");
    g_assert_cmpstr(report->config.device, ==, "Samsung Galaxy S24");
    g_assert_cmpfloat(inference_time(report), ==, 1830);
    g_assert_cmpfloat(report->inference.memory.high, ==, 24 * MEBIBYTE);
    g_assert_cmpuint(report->details->layers->len, ==, 27);
    g_assert_cmpuint(report->placement.on[UNIT_NPU], ==, 27);
    g_assert_cmpuint(report->details->samples->len, ==, 40);
}

static void a_bare_profile_is_named_by_its_file(void) {
    static const char *const cases[][3] = {
        {"runs/net_jdemo0001_results.json", "net", "jdemo0001"},
        {"job_jcompile1_jdemo0001_results_10.20.30.123456.json",
         "job_jcompile1_jdemo0001_results_10.20.30.123456", "jdemo0001"},
        {"otter/run_3.json", "otter", NULL},
        {"otter_s24_w8a8_2026-01-10_raw.json", "otter", NULL},
        {"otter/jdemo0001/profile.json", "otter", "jdemo0001"},
        {"llama_part_2.json", "llama_part_2", NULL},
        {"squeezenet1.1.json", "squeezenet1.1", NULL},
        {"tuesday.json", "tuesday", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Report) report = read_json(cases[i][0], BARE);
        g_assert_cmpstr(report->config.name, ==, cases[i][1]);
        g_assert_cmpstr(report->job_id, ==, cases[i][2]);
    }
}

static void arrays_and_lines_hold_many(void) {
    g_autoptr(Collection) all = read_all(
        "a.jsonl", g_strdup("{\"device\": \"S24\", \"runs\": [" BARE ", " BARE "]}\n" BARE "\n"));
    g_assert_cmpuint(all->reports->len, ==, 3);
    g_assert_cmpstr(((Report *)all->reports->pdata[1])->config.device, ==, "S24");
    g_assert_null(((Report *)all->reports->pdata[2])->config.device);
}

static void null_and_nan_are_unknown(void) {
    g_autoptr(Report) report = SAMPLE(PROFILE, "612000", "NaN", "141000", "null", NULL);
    g_assert_false(stage_reported(&report->details->stages[STAGE_FIRST_LOAD]));
    g_assert_false(stage_reported(&report->details->stages[STAGE_WARM_LOAD]));
    g_assert_cmpfloat(inference_time(report), ==, 1830);
}

static void an_empty_object_is_a_failed_job(void) {
    g_autoptr(Report) report = read_json("net_jdemo0001_results.json", "{}");
    g_assert_cmpint(report->status, ==, STATUS_FAILED);
}

static void the_other_peak_is_no_range(void) {
    g_autoptr(Report) report = read_json(
        "a.json", "{\"estimated_inference_time\": 3, \"estimated_inference_peak_memory\": 900}");
    g_assert_cmpfloat(report->inference.peak_bytes, ==, 900);
    g_assert_false(known(report->inference.memory.high));
}

static void a_summary_needs_a_job_and_a_unit(void) {
    g_autoptr(Report) report =
        read_json("a.json", "{\"profile_job\": \"jdemo0001\", \"inference_ms\": 2.5}");
    g_assert_cmpfloat(inference_time(report), ==, 2500);
    g_assert_false(report_is_flagged(report));
    assert_refused("a.json", "{\"inference_ms\": 2.5}", "no device");
}

static void a_layer_on_an_unknown_unit_is_not_dropped_silently(void) {
    g_autoptr(Report) spaced = SAMPLE(PROFILE, "\"NPU\"", "\" cpu \"", NULL);
    g_autoptr(Report) odd = SAMPLE(PROFILE, "\"NPU\"", "\"XPU\"", NULL);
    g_assert_cmpuint(spaced->placement.on[UNIT_CPU], ==, 27);
    assert_holds(report_warning(odd, WARNING_VALUE)->message, "XPU");
}

static void json_amid_other_text_is_read(void) {
    g_autoptr(Report) report = read_json("a.md", "```json\n" BARE "\n```\n");
    g_assert_cmpfloat(inference_time(report), ==, 300);
}

static void broken_json_gets_its_place(void) {
    assert_refused("a.json", "{\"execution_summary\":\n {\"estimated_inference_time\": ?}}",
                   "line 2, column 31");
    g_autofree char *opening = g_strnfill(101, '[');
    g_autofree char *deep = g_strconcat(opening, BARE, NULL);
    assert_refused("a.json", deep, "100");
}

static void figures_beside_a_job_are_no_second_job(void) {
    static const char *const asides[] = {
        "\"inference_ms\": 0.3, \"target\": {\"latency_ms\": 33}",
        "\"latency_ms\": 0.3, \"target\": {\"latency_ms\": 33}",
        "\"inference_ms\": 0.3, \"compile\": {\"job_id\": \"jcompile1\", \"time_s\": 80}",
        "\"time_s\": 95, \"latency_ms\": 7, \"inference_ms\": 0.3",
        "\"latency_ms\": 0.3, \"target\": {\"inference_ms\": 33}",
        "\"time_s\": 95, \"result\": {\"time_ms\": 0.3}",
        "\"inference_ms\": null, \"result\": {\"inference_ms\": 0.3}",
        "\"time_ms\": 0.3, \"link\": {\"job_id\": \"jcompile1\", \"data\": {\"time_s\": 8}}",
        "\"time_s\": 95, \"metrics\": {\"inference_ms\": 0.3}",
        ("\"host\": {\"latency_ms\": 12}, \"profile\": " BARE),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(asides); i++) {
        g_autoptr(Report) report =
            read_one("a.json", g_strdup_printf("{\"profile_job\": \"jdemo0001\", %s}", asides[i]));
        g_assert_cmpstr(report->job_id, ==, "jdemo0001");
        g_assert_cmpfloat(inference_time(report), ==, 300);
    }
}

static void an_entry_without_a_result_is_still_a_job(void) {
    static const struct {
        const char *members;
        Status status;
    } cases[] = {
        {"\"profile\": {}", STATUS_FAILED},
        {"\"job_id\": \"jdemo0002\", \"profile\": {}, \"sla\": {\"latency_ms\": 3}", STATUS_FAILED},
        {"\"job_id\": \"jdemo0002\", \"error\": \"out of memory\"", STATUS_FAILED},
        {"\"profile_job\": null, \"status\": \"FAILED\"", STATUS_FAILED},
        {"\"profile_job\": \"jdemo0002\", \"status\": \"RUNNING\"", STATUS_RUNNING},
        {"\"profile_job\": \"jdemo0002\", \"inference_ms\": null", STATUS_UNKNOWN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Collection) all = read_all(
            "a.json", g_strdup_printf("[" BARE ", {\"name\": \"net\", %s}]", cases[i].members));
        g_assert_cmpuint(all->reports->len, ==, 2);
        g_assert_cmpint(((Report *)all->reports->pdata[1])->status, ==, cases[i].status);
    }
    assert_refused("a.json", "[{\"name\": \"lint\", \"status\": \"failed\"}]", "no profile");
}

static void layers_are_found_beside_a_summary_of_any_name(void) {
    g_autoptr(Report) report = SAMPLE(PROFILE, "execution_summary", "summary", NULL);
    g_assert_cmpuint(report->details->layers->len, ==, 27);
}

static void an_entry_is_a_job_by_its_device_not_by_its_status(void) {
    g_autoptr(Collection) devices =
        read_all("a.json", g_strdup("{\"job_id\": \"jdemo0001\", \"inference_ms\": 5, \"others\": "
                                    "[{\"device\": \"S23\", \"inference_ms\": 50}, {\"device\": "
                                    "\"S22\", \"status\": \"failed\"}]}"));
    g_assert_cmpuint(devices->reports->len, ==, 3);
    g_autoptr(Report) checked =
        read_json("a.json", "{\"profile\": " BARE
                            ", \"checks\": [{\"name\": \"accuracy\", \"status\": \"pending\"}]}");
    g_assert_cmpint(checked->status, ==, STATUS_PASSED);
}

static void a_profile_is_not_lost_for_a_block_after_it(void) {
    g_autoptr(Collection) all =
        read_all("a.log", g_strdup(BARE "\nEstimated inference time (ms) : 1.4\n"));
    g_assert_cmpuint(all->reports->len, ==, 2);
    g_assert_cmpfloat(inference_time(all->reports->pdata[1]), ==, 1400);
}

static void a_line_that_is_cut_short_is_the_one_named(void) {
    assert_refused("a.jsonl",
                   "{\"unrelated\": 1}\n{\"estimated_inference_time\n{\"name\": \"net\"}\n",
                   "line 2, column 27: the line ends too soon");
}

static void one_impossible_layer_time_leaves_no_false_ones(void) {
    static const char *const times[] = {"-500", "9223372036854775807"};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        g_autoptr(Report) report = read_one(
            "a.json", g_strdup_printf("{\"execution_summary\": {\"estimated_inference_time\": 9, "
                                      "\"all_inference_times\": [9, %s]}, \"execution_detail\": ["
                                      "{\"name\": \"a\", \"execution_time\": %s}, {\"name\": "
                                      "\"b\", \"execution_time\": 4}]}",
                                      times[i], times[i]));
        g_assert_nonnull(report_warning(report, WARNING_VALUE));
        g_assert_false(known(g_array_index(report->details->layers, Layer, 1).time));
        g_assert_cmpuint(report->details->samples->len, ==, 1);
    }
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(a_wrapped_profile_is_read_whole);
    ADD_TEST(a_bare_profile_is_named_by_its_file);
    ADD_TEST(arrays_and_lines_hold_many);
    ADD_TEST(null_and_nan_are_unknown);
    ADD_TEST(an_empty_object_is_a_failed_job);
    ADD_TEST(the_other_peak_is_no_range);
    ADD_TEST(a_summary_needs_a_job_and_a_unit);
    ADD_TEST(a_layer_on_an_unknown_unit_is_not_dropped_silently);
    ADD_TEST(json_amid_other_text_is_read);
    ADD_TEST(broken_json_gets_its_place);
    ADD_TEST(figures_beside_a_job_are_no_second_job);
    ADD_TEST(an_entry_without_a_result_is_still_a_job);
    ADD_TEST(layers_are_found_beside_a_summary_of_any_name);
    ADD_TEST(an_entry_is_a_job_by_its_device_not_by_its_status);
    ADD_TEST(a_profile_is_not_lost_for_a_block_after_it);
    ADD_TEST(a_line_that_is_cut_short_is_the_one_named);
    ADD_TEST(one_impossible_layer_time_leaves_no_false_ones);
    return g_test_run();
}
