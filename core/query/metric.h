// The figures by which jobs are tabulated, plotted and filtered.
#pragma once

#include "core/job/measurement.h"

typedef enum {
    METRIC_TIME,
    METRIC_MEDIAN,
    METRIC_LOAD,
    METRIC_MEMORY,
    METRIC_ACCURACY,
    METRIC_COUNT
} Metric;

extern const char *const METRIC_NAMES[METRIC_COUNT];

// NaN if it is not known, or not believed. Accuracy is the report's first.
double metric_value(const Measurement *measurement, Metric metric);
// The same, but an accuracy is on the scale of `like`, if there is one.
double metric_value_like(const Measurement *measurement, Metric metric, const Accuracy *like);
// 1 if more is better, -1 if less is, and 0 if that is not known.
int metric_direction(const Report *report, Metric metric);
Label format_metric(const Measurement *measurement, Metric metric);
// Reads "5ms", "200MB" or "44".
bool metric_parse(const char *text, Metric metric, double *value);
