#include "core/query/metric.h"

#include "core/report/accuracy.h"

const char *const METRIC_NAMES[] = {"time", "median", "load", "memory", "accuracy"};

static Quantity time_of(const Measurement *measurement, Metric metric) {
    return metric == METRIC_TIME     ? measurement->timing.time
           : metric == METRIC_MEDIAN ? report_time_by(measurement->report, STATISTIC_MEDIAN)
                                     : measurement->report->details->stages[STAGE_FIRST_LOAD].time;
}

double metric_value(const Measurement *measurement, Metric metric) {
    return metric_value_like(measurement, metric, NULL);
}

double metric_value_like(const Measurement *measurement, Metric metric, const Accuracy *like) {
    const Report *report = measurement->report;
    if (!report || !report_is_believed(report) || measurement->unordered)
        return NAN;
    if (metric == METRIC_ACCURACY) {
        const Accuracy *own = accuracy_find(report, NULL);
        return own ? accuracy_on_scale(own, like ? like : own) : (double)NAN;
    }
    const Stage *stage = &report->inference;
    double memory = known(stage->memory.high) ? stage->memory.high : stage->peak_bytes;
    return metric == METRIC_MEMORY ? memory : time_of(measurement, metric).value;
}

int metric_direction(const Report *report, Metric metric) {
    const Accuracy *accuracy = accuracy_find(report, NULL);
    return metric != METRIC_ACCURACY ? -1 : accuracy ? accuracy_direction(accuracy) : 0;
}

Label format_metric(const Measurement *measurement, Metric metric) {
    double value = metric_value(measurement, metric);
    if (!known(value))
        return (Label){""};
    if (metric == METRIC_ACCURACY)
        return format_accuracy(accuracy_find(measurement->report, NULL));
    return metric == METRIC_MEMORY ? format_bytes(value)
           : metric == METRIC_TIME ? format_timing(measurement->timing)
                                   : format_time(time_of(measurement, metric));
}

bool metric_parse(const char *text, Metric metric, double *value) {
    Quantity number = NO_QUANTITY;
    Range memory = NO_RANGE;
    bool is_read = metric == METRIC_ACCURACY
                       ? quantity_scan(&text, &number) && (!*text || g_str_equal(text, "%"))
                   : metric == METRIC_MEMORY ? parse_memory(text, NULL, &memory)
                                             : parse_time(text, NULL, &number);
    *value = metric == METRIC_MEMORY ? memory.high : number.value;
    return is_read;
}
