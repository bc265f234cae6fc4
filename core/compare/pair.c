#include "core/compare/pair.h"

#include "core/compare/loss.h"
#include "core/query/total.h"
#include "core/report/runs.h"

void pair_take_repeats(Pair *pair, const Measurement *a, const Measurement *b) {
    measurement_clear(&pair->before);
    measurement_clear(&pair->after);
    pair->before = measurement_copy(a);
    pair->after = measurement_copy(b);
    pair->is_rerun = !measurements_same(a, b) || totals_differ(pair->a, pair->b);
    pair->judgement = judge_measurements(a, b, pair->threshold);
    measurements_align(&pair->before, &pair->after);
    g_clear_pointer(&pair->causes, g_array_unref);
    Verdict verdict = pair->judgement.verdict;
    bool moved = verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER;
    pair->causes = causes_find(pair->a, pair->b, moved ? pair->judgement.ratio : 1,
                               moved ? pair_layers(pair) : NULL);
}

Pair *pair_of_measurements(const Measurement *a, const Measurement *b, double threshold) {
    Pair *pair = g_new(Pair, 1);
    *pair = (Pair){report_ref(a->report), report_ref(b->report), .matched_by = "choice",
                   .threshold = threshold};
    pair_take_repeats(pair, a, b);
    return pair;
}

const LayerDiff *pair_layers(const Pair *pair) {
    if (!pair->layers)
        ((Pair *)pair)->layers = layer_diff_new(pair->a, pair->b);
    return pair->layers;
}

void pair_free(Pair *pair) {
    g_clear_pointer(&pair->layers, layer_diff_free);
    measurement_clear(&pair->before);
    measurement_clear(&pair->after);
    report_unref(pair->a);
    report_unref(pair->b);
    g_array_unref(pair->causes);
    g_free(pair);
}

bool pair_median_disagrees(const Pair *pair, Judgement *by_median) {
    RunStats a, b;
    if (!known(pair->judgement.ratio) || !report_runs(pair->a, &a) || !report_runs(pair->b, &b))
        return false;
    *by_median = judge_times((Quantity){a.median, 0}, (Quantity){b.median, 0}, pair->threshold);
    // Two ratios that fall just either side of the threshold tell one story.
    double gap = fabs(log(by_median->ratio / pair->judgement.ratio));
    return gap >=
               log1p(pair->threshold) * (by_median->verdict != pair->judgement.verdict ? 0.5 : 3) &&
           gap > 0;
}

bool pair_lost_accuracy(const Pair *pair) {
    return loss_between(pair->a, pair->b).share > LEAST_LOSS;
}
