#include "core/layers/layer_diff.h"
#include "core/report/runs.h"
#include "tests/support/reports.h"

#define LATER_PROFILE "invented/detector_after.json"

static const LayerChange *only_change(const LayerDiff *diff, LayerChangeKind kind) {
    g_assert_cmpuint(diff->changes[kind]->len, ==, 1);
    return ARRAY_LAST(diff->changes[kind], LayerChange);
}

static void moved_changed_and_added_layers_stand_out_from_noise(void) {
    g_autoptr(Report) a = SAMPLE(PROFILE, NULL);
    g_autoptr(Report) b = SAMPLE(LATER_PROFILE, NULL);
    g_autoptr(LayerDiff) diff = layer_diff_new(a, b);
    g_assert_cmpstr(only_change(diff, LAYERS_MOVED)->last.b->name, ==, "/neck/block1/Resize");
    g_assert_cmpstr(only_change(diff, LAYERS_ADDED)->last.b->name, ==, "/neck/block1/Transpose");
    const LayerChange *changed = only_change(diff, LAYERS_CHANGED);
    g_assert_cmpstr(changed->worker.b->name, ==, "/backbone/block4/Conv");
    g_assert_cmpstr(layer_op(changed->last.b).text, ==, "Relu");
    g_assert_cmpfloat(changed->b, ==, 118);
    g_assert_cmpuint(diff->changes[LAYERS_REMOVED]->len, ==, 0);
}

static void renamed_layers_align_by_type_and_position(void) {
    g_autoptr(Report) a = SAMPLE(PROFILE, NULL);
    g_autoptr(Report) b = SAMPLE(PROFILE, "/backbone/", "/trunk/", NULL);
    g_autoptr(LayerDiff) diff = layer_diff_new(a, b);
    g_assert_true(diff->alignment.sound);
    g_assert_cmpuint(diff->alignment.by_position, >, 0);
    g_assert_cmpuint(diff->alignment.pairs->len, ==, 27);
    FOR_EACH (const LayerPair, pair, diff->alignment.pairs)
        g_assert_cmpfloat(pair->a->time, ==, pair->b->time);
}

static void unrelated_models_do_not_align(void) {
    g_autoptr(Report) a = SAMPLE(PROFILE, NULL);
    g_autoptr(Report) b = SAMPLE(PROFILE, "block", "part", "Conv", "MatMul", "Relu", "Gelu", NULL);
    g_autoptr(LayerDiff) diff = layer_diff_new(a, b);
    g_assert_false(diff->alignment.sound);
}

static void cycles_serve_when_every_time_is_zero(void) {
    g_autoptr(Report) report = SAMPLE(PROFILE, "\"execution_cycles\": 0", "\"execution_time\":0",
                                      "\"execution_time\": ", "\"execution_cycles\": ", NULL);
    g_assert_cmpint(layers_measure(report->details->layers, NULL), ==, MEASURE_CYCLES);
}

static void the_op_comes_from_the_name_when_the_type_is_a_piece_of_it(void) {
    g_assert_cmpstr(layer_op(&(Layer){"node_Conv_12", "node"}).text, ==, "Conv");
    g_assert_cmpstr(layer_op(&(Layer){"/conv1/Conv", "/conv1/Conv"}).text, ==, "Conv");
    g_assert_cmpstr(layer_op(&(Layer){"first", "CONV_2D"}).text, ==, "CONV_2D");
}

static Report *with_runs(const char *runs) {
    return read_one("a.json", g_strdup_printf("{\"estimated_inference_time\": 100, "
                                              "\"all_inference_times\": [%s]}",
                                              runs));
}

static void the_median_leaves_out_the_warm_up_and_may_disagree(void) {
    g_autoptr(Report) a = with_runs("4000, 100, 102, 104, 101, 103");
    g_autoptr(Report) b = with_runs("4000, 100, 150, 160, 155, 170");
    RunStats runs;
    g_assert_true(report_runs(a, &runs));
    g_assert_cmpfloat(runs.warm_up, ==, 4000);
    g_assert_cmpfloat(runs.median, ==, 102);

    g_autoptr(Pair) pair = pair_new(a, b, 0.05);
    Judgement by_median;
    g_assert_cmpint(pair->judgement.verdict, ==, VERDICT_SAME);
    g_assert_true(pair_median_disagrees(pair, &by_median));
    g_assert_cmpint(by_median.verdict, ==, VERDICT_SLOWER);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(moved_changed_and_added_layers_stand_out_from_noise);
    ADD_TEST(renamed_layers_align_by_type_and_position);
    ADD_TEST(unrelated_models_do_not_align);
    ADD_TEST(cycles_serve_when_every_time_is_zero);
    ADD_TEST(the_op_comes_from_the_name_when_the_type_is_a_piece_of_it);
    ADD_TEST(the_median_leaves_out_the_warm_up_and_may_disagree);
    return g_test_run();
}
