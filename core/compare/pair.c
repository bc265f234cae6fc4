#include "core/compare/pair.h"

#include "core/report/runs.h"

Pair *pair_new(const Report *a, const Report *b, double threshold) {
    Pair *pair = g_new(Pair, 1);
    *pair = (Pair){report_ref(a), report_ref(b), threshold, judge_reports(a, b, threshold),
                   causes_find(a, b)};
    return pair;
}

void pair_free(Pair *pair) {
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
