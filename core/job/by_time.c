#include "core/job/by_time.h"

#include "core/base/numbers.h"

enum { LONGEST_SPAN = 256 };

static gint by_time(gconstpointer a, gconstpointer b) {
    return compare_doubles(((const TimedJob *)a)->time, ((const TimedJob *)b)->time);
}

void by_time_sort(GArray *jobs) {
    g_array_sort(jobs, by_time);
}

TimeSpan by_time_span(const GArray *sorted, double least, double most) {
    const TimedJob *jobs = (const TimedJob *)(void *)sorted->data;
    guint first = 0;
    for (guint high = sorted->len; first < high;) {
        guint middle = first + (high - first) / 2;
        if (jobs[middle].time < least)
            first = middle + 1;
        else
            high = middle;
    }
    guint end = first;
    while (end < MIN(sorted->len, first + LONGEST_SPAN) && jobs[end].time <= most)
        end++;
    return (TimeSpan){jobs + first, jobs + end};
}
