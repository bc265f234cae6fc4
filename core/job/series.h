// Sorts jobs into series. Lists, diffs, gates and history all build theirs here.
#pragma once

#include "core/job/job.h"

// The jobs of one series, before they are measured.
typedef struct {
    GPtrArray *jobs;        // borrowed
    const char *matched_by; // "configuration", or the last looser tie between its jobs
} SeriesJobs;

// An array of SeriesJobs. Merged Jobs are left out.
GArray *series_find(const GPtrArray *jobs);
