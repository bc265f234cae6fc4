// Jobs in the order of their times, to find those that have about one time.
#pragma once

#include "core/job/job.h"

typedef struct {
    double time;
    Job *job;
} TimedJob;

typedef struct {
    const TimedJob *first, *end;
} TimeSpan;

void by_time_sort(GArray *jobs);

// Of very many, only the first. So many jobs of one time show nothing by that time.
TimeSpan by_time_span(const GArray *sorted, double least, double most);
