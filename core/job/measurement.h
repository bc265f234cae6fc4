// A measurement: one job, or several repeats of it.
#pragma once

#include "core/job/job.h"

typedef struct {
    // Of repeats, one that cannot be judged if there is any, else the one nearest to the median.
    const Report *report;
    const Job *job;    // that report's; NULL for a report that the user chose
    Timing timing;     // the median
    GArray *repeats;   // each job's time, in rising order; NULL for a single job
    int added;         // the revision that added that job
    bool unordered;    // the jobs are too far apart to be repeats, and nothing says which is newest
    bool order_is_cut; // they might have an order in a clone that is less shallow
    // Copies of what is asked of every point's report, since those lie far apart in memory.
    bool has_obstacle;
    const GArray *tool_versions;
} Measurement;

Measurement measurement_of(const Report *report);
Measurement measurement_of_job(const Job *job);
// The same, for a fuller report of its job.
Measurement measurement_with_report(Measurement measurement, const Report *report);
// A copy that needs no Job. It still borrows the report.
Measurement measurement_copy(const Measurement *measurement);
void measurement_clear(Measurement *measurement);
GArray *measurement_list_new(guint expected);

// From its fastest job to its slowest.
Range measurement_range(const Measurement *measurement);
// It has a time that can be believed.
bool measurement_is_timed(const Measurement *measurement);
// The first has the lower time, by whatever statistic each is timed.
bool measurement_may_be_faster(const Measurement *a, const Measurement *b);

// Why a report cannot be judged ("failed", "has no inference time"), or NULL if it can.
const char *report_obstacle(const Report *report);

bool jobs_came_with_one_date(const Job *a, const Job *b);

// Whether two jobs of one configuration are repeats.
bool jobs_are_repeats(const Job *a, const Job *b);

// The Measurements of the Jobs of one series, oldest first. They borrow the Jobs.
GArray *jobs_measure(const GPtrArray *jobs);
// The last of those. The Jobs are at least one.
Measurement jobs_measure_newest(const GPtrArray *jobs);

// Both are of the same jobs.
bool measurements_same(const Measurement *a, const Measurement *b);

// What would give its jobs an order.
const char *measurement_advice(const Measurement *measurement);

static inline guint measurement_count(const Measurement *measurement) {
    return measurement->repeats ? measurement->repeats->len : 1;
}
