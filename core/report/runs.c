#include "core/report/runs.h"

#include "core/base/numbers.h"

bool report_runs(const Report *report, RunStats *stats) {
    if (report->details->samples->len < 2)
        return false;
    const double *samples = &g_array_index(report->details->samples, double, 0);
    guint count = report->details->samples->len - 1;
    g_autofree double *sorted = g_memdup2(samples + 1, count * sizeof *samples);
    numbers_sort(sorted, count);
    double sum = 0;
    for (guint i = 0; i < count; i++)
        sum += sorted[i];
    *stats = (RunStats){
        .warm_up = samples[0],
        .best = MIN(samples[0], sorted[0]),
        .median = sorted_quantile(sorted, count, 0.5),
        .mean = sum / count,
        .p95 = sorted_quantile(sorted, count, 0.95),
        .count = count,
    };
    return true;
}
