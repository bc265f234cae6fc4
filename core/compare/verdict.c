#include "core/compare/verdict.h"

#include "core/report/plausibility.h"

const char *const VERDICT_NAMES[] = {"failed", "slower", "unknown", "faster", "fixed", "same"};

Judgement judge_times(Quantity a, Quantity b, double threshold) {
    double ratio = b.value / a.value;
    if (!known(ratio))
        return (Judgement){VERDICT_UNKNOWN, NAN};
    bool large = MAX(ratio, 1 / ratio) >= 1 + threshold - 1e-12;
    if (!large || !quantities_differ(a, b))
        return (Judgement){VERDICT_SAME, ratio};
    return (Judgement){ratio > 1 ? VERDICT_SLOWER : VERDICT_FASTER, ratio};
}

const char *report_obstacle(const Report *report) {
    if (report->status == STATUS_FAILED)
        return "failed";
    if (report->suspect)
        return "has figures that cannot be right";
    if (report->status == STATUS_RUNNING)
        return "is still running";
    return known(report_pace(report).time.value) ? NULL : "has no inference time";
}

Judgement judge_reports(const Report *a, const Report *b, double threshold) {
    if (b->status == STATUS_FAILED && a->status != STATUS_FAILED)
        return (Judgement){VERDICT_FAILED, NAN};
    if (a->status == STATUS_FAILED && b->status == STATUS_PASSED)
        return (Judgement){VERDICT_FIXED, NAN};
    Pace before = report_pace(a), after = report_pace(b);
    if (report_obstacle(a) || report_obstacle(b) || before.per_token != after.per_token)
        return (Judgement){VERDICT_UNKNOWN, NAN};
    return judge_times(before.time, after.time, threshold);
}

static Quantity likely_time(const Report *report) {
    Stage likely;
    if (report_likely_stage(report, STAGE_INFERENCE, &likely))
        return likely.time;
    return report_obstacle(report) ? NO_QUANTITY : report->stages[STAGE_INFERENCE].time;
}

Judgement judge_likely(const Report *a, const Report *b, double threshold) {
    if (!a->suspect && !b->suspect)
        return (Judgement){VERDICT_UNKNOWN, NAN};
    return judge_times(likely_time(a), likely_time(b), threshold);
}
