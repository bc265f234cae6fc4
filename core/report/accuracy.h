// Accuracy: which way a metric gets better, and how two jobs' figures match up.
#pragma once

#include "core/report/report.h"

// 1 if more is better, -1 if less is, and 0 if the metric's name does not tell.
int accuracy_direction(const Accuracy *accuracy);
// The report's figure for the same metric as `like` or, without one, its first. NULL if it has
// none.
const Accuracy *accuracy_find(const Report *report, const Accuracy *like);
// Its value as a percentage if `like` is one and it is a fraction, and the other way round.
double accuracy_on_scale(const Accuracy *accuracy, const Accuracy *like);
// NaN unless it is a share of something.
double accuracy_as_percentage(const Accuracy *accuracy);
// The share of `before` that was lost; negative for a gain. Without a direction, any move is a
// loss.
double accuracy_loss(const Accuracy *before, const Accuracy *after);
// It was measured on another device than the job ran on.
bool accuracy_is_borrowed(const Accuracy *accuracy, const Report *report);

// "37.3" or "76.1%"
Label format_accuracy(const Accuracy *accuracy);
// "mAP@0.5:0.95" or "Top-1 Accuracy": the shortest name that says which metric it is.
const char *accuracy_name(const Accuracy *accuracy);

// The direction that "true" or "false" states, else 0.
int direction_from_text(const char *higher_is_better);
// The direction that a word of either tells, else 0.
int direction_from_name(const char *metric, const char *unit);
