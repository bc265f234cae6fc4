#include "core/compare/verdict.h"

#include "core/report/plausibility.h"

const char *const VERDICT_NAMES[] = {"failed", "slower", "unknown", "faster", "fixed", "same"};

Judgement judge_times(Quantity a, Quantity b, double threshold) {
    double ratio = quantity_stated(b) / quantity_stated(a);
    if (!known(ratio))
        return (Judgement){VERDICT_UNKNOWN, NAN};
    bool large = MAX(ratio, 1 / ratio) >= 1 + threshold - 1e-12;
    if (!large || !quantities_differ(a, b))
        return (Judgement){VERDICT_SAME, ratio};
    return (Judgement){ratio > 1 ? VERDICT_SLOWER : VERDICT_FASTER, ratio};
}

bool measurements_align(Measurement *a, Measurement *b) {
    Statistic common = reports_common_statistic(a->report, b->report);
    Measurement *sides[] = {a, b};
    for (size_t i = 0; common && i < G_N_ELEMENTS(sides); i++) {
        if (!sides[i]->repeats)
            sides[i]->timing.time = report_time_by(sides[i]->report, common);
        else if (common != MAX(sides[i]->report->statistic, STATISTIC_BEST))
            return false;
    }
    return common && a->timing.per_token == b->timing.per_token;
}

bool repeats_explain(const Measurement *faster, const Measurement *slower) {
    return (faster->repeats || slower->repeats) &&
           slower->timing.time.value <= measurement_range(faster).high;
}

Judgement judge_measurements(const Measurement *a, const Measurement *b, double threshold) {
    if (b->report->status == STATUS_FAILED && a->report->status != STATUS_FAILED)
        return (Judgement){VERDICT_FAILED, NAN};
    if (a->report->status == STATUS_FAILED && b->report->status == STATUS_PASSED)
        return (Judgement){VERDICT_FIXED, NAN};
    if (a->unordered && measurements_same(a, b))
        return (Judgement){VERDICT_SAME, 1};
    Measurement before = *a, after = *b;
    if (!measurement_is_timed(a) || !measurement_is_timed(b) ||
        !measurements_align(&before, &after))
        return (Judgement){VERDICT_UNKNOWN, NAN};
    Judgement judgement = judge_times(before.timing.time, after.timing.time, threshold);
    if (judgement.ratio > 1 ? repeats_explain(&before, &after) : repeats_explain(&after, &before))
        judgement.verdict = VERDICT_SAME;
    return judgement;
}

Judgement judge_reports(const Report *a, const Report *b, double threshold) {
    Measurement before = measurement_of(a), after = measurement_of(b);
    return judge_measurements(&before, &after, threshold);
}

static Quantity likely_time(const Report *report) {
    Stage likely;
    if (report_likely_stage(report, STAGE_INFERENCE, &likely))
        return likely.time;
    return report_obstacle(report) ? NO_QUANTITY : report->inference.time;
}

Judgement judge_likely(const Report *a, const Report *b, double threshold) {
    if (!a->suspect && !b->suspect)
        return (Judgement){VERDICT_UNKNOWN, NAN};
    return judge_times(likely_time(a), likely_time(b), threshold);
}
