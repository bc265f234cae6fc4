// Why the user's own app may be slower than a job.
#pragma once

#include "core/report/report.h"

typedef struct {
    const char *kind;
    char *evidence;
    const char *advice;
    double misfit; // 0 for what gives the very figure
} Explanation;

typedef struct {
    double time;
    double ratio;         // to the job's time; NaN if it has none that can be believed
    GArray *explanations; // the likeliest first
} Mine;

// `others` are the Reports among which to look for the same model off the NPU.
Mine mine_explain(const Report *report, double time, const GPtrArray *others);
// By more than reruns of one job differ.
bool mine_is_slower(const Mine *mine);
void mine_clear(Mine *mine);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mine, mine_clear)
