#include "core/job/order.h"

#include "core/base/numbers.h"

// The first of these that tells two jobs apart decides.
typedef enum {
    BY_COMPLETION_DAY,
    BY_COMPLETION_TIME,
    BY_COMMIT,
    BY_POSITION,
    BY_PATH_DAY,
    BY_PATH_TIME,
    BY_ARRIVAL, // in a diff, a job that only one side has is that side's newest
    CLUE_COUNT
} Clue;

// Two values can be compared if their scales are equal. Without a scale, the job lacks the clue.
typedef struct {
    const char *scale;
    gint64 value;
} Mark;

static Mark mark_if(bool has_value, gint64 value) {
    return (Mark){has_value ? "" : NULL, value};
}

static Mark read_clue(const Job *job, Clue clue) {
    Instant date = clue < BY_COMMIT ? job->report->completed_at : job->report->details->path_date;
    switch (clue) {
    case BY_COMPLETION_DAY:
    case BY_PATH_DAY:
        return mark_if(date.seconds != 0, date.seconds / SECONDS_IN_DAY);
    case BY_COMPLETION_TIME:
    case BY_PATH_TIME:
        return mark_if(date.has_time, date.seconds);
    case BY_COMMIT:
        return mark_if(job->commit != NO_COMMIT, job->commit);
    case BY_POSITION:
        return (Mark){job->log, job->position};
    default:
        return mark_if(true, job->added);
    }
}

static int order_by(const Job *a, const Job *b, Clue clue) {
    Mark first = read_clue(a, clue), second = read_clue(b, clue);
    if (!first.scale || !second.scale || first.value == second.value ||
        (first.scale != second.scale && !g_str_equal(first.scale, second.scale)))
        return 0;
    return first.value < second.value ? -1 : 1;
}

int jobs_order(const Job *a, const Job *b) {
    int order = 0;
    for (Clue clue = 0; !order && clue < CLUE_COUNT; clue++)
        order = order_by(a, b, clue);
    return order;
}

bool job_is_surely_before(const Job *a, const Job *b) {
    int order = 0;
    for (Clue clue = 0; !order && clue < BY_ARRIVAL; clue++)
        order = clue == BY_POSITION || (clue == BY_COMMIT && b->came_by_merge)
                    ? 0
                    : order_by(a, b, clue);
    return order < 0;
}

bool job_has_order(const Job *job) {
    for (Clue clue = 0; clue < BY_ARRIVAL; clue++)
        if (read_clue(job, clue).scale)
            return true;
    return false;
}

static gint by_arrival(gconstpointer a, gconstpointer b) {
    return compare_doubles((*(Job *const *)a)->added, (*(Job *const *)b)->added);
}

// A history's jobs mostly come in this order.
void jobs_sort_by_arrival(GPtrArray *jobs) {
    guint sorted = 1;
    while (sorted < jobs->len && by_arrival(jobs->pdata + sorted - 1, jobs->pdata + sorted) <= 0)
        sorted++;
    if (sorted < jobs->len)
        g_ptr_array_sort(jobs, by_arrival);
}

static gint oldest_first(gconstpointer left, gconstpointer right) {
    const Job *a = *(Job *const *)left, *b = *(Job *const *)right;
    int order = jobs_order(a, b);
    return order ? order : text_compare_natural(a->report->inner_path, b->report->inner_path);
}

void jobs_sort(GPtrArray *jobs) {
    g_ptr_array_sort(jobs, oldest_first);
}

static void keep_newest(GPtrArray *jobs, Clue clue) {
    guint first = 0;
    while (first < jobs->len && !read_clue(jobs->pdata[first], clue).scale)
        first++;
    if (first == jobs->len)
        return;
    g_autoptr(GHashTable) newest = g_hash_table_new(g_str_hash, g_str_equal); // a scale → a Job
    FOR_EACH_PTR (Job, job, jobs) {
        Mark mark = read_clue(job, clue);
        const Job *holder = mark.scale ? g_hash_table_lookup(newest, mark.scale) : NULL;
        if (mark.scale && (!holder || read_clue(holder, clue).value < mark.value))
            g_hash_table_insert(newest, (char *)mark.scale, job);
    }
    guint kept = 0;
    FOR_EACH_PTR (Job, job, jobs) {
        Mark mark = read_clue(job, clue);
        if (!mark.scale ||
            mark.value == read_clue(g_hash_table_lookup(newest, mark.scale), clue).value)
            jobs->pdata[kept++] = job;
    }
    g_ptr_array_set_size(jobs, (gint)kept);
}

static GPtrArray *newest_up_to(const GPtrArray *jobs, Clue end) {
    GPtrArray *newest = g_ptr_array_sized_new(jobs->len);
    g_ptr_array_extend(newest, (GPtrArray *)jobs, NULL, NULL);
    for (Clue clue = 0; clue < end && newest->len > 1; clue++)
        keep_newest(newest, clue);
    return newest;
}

GPtrArray *jobs_newest(const GPtrArray *jobs) {
    return newest_up_to(jobs, CLUE_COUNT);
}

GPtrArray *jobs_newest_by_date(const GPtrArray *jobs) {
    return newest_up_to(jobs, BY_COMMIT);
}
