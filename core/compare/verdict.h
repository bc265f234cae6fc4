// Did it get slower?
#pragma once

#include "core/job/measurement.h"

// Worst first.
typedef enum {
    VERDICT_FAILED,
    VERDICT_SLOWER,
    VERDICT_UNKNOWN,
    VERDICT_FASTER,
    VERDICT_FIXED,
    VERDICT_SAME,
    VERDICT_COUNT
} Verdict;

extern const char *const VERDICT_NAMES[VERDICT_COUNT];

typedef struct {
    Verdict verdict;
    double ratio; // b's time over a's; NaN unless slower, faster or same
} Judgement;

// `threshold` is a share, such as 0.05, here and everywhere in core.
Judgement judge_times(Quantity a, Quantity b, double threshold);
Judgement judge_reports(const Report *a, const Report *b, double threshold);

// The same by the likely figures of a mis-scaled page. Unknown if neither side is one.
Judgement judge_likely(const Report *a, const Report *b, double threshold);

// Whether one of the faster side's repeats took as long as the slower side's median.
bool repeats_explain(const Measurement *faster, const Measurement *slower);

Judgement judge_measurements(const Measurement *a, const Measurement *b, double threshold);
// Times single jobs by the statistic that both have. False if they have none in common.
bool measurements_align(Measurement *a, Measurement *b);
