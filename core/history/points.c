#include "core/history/points.h"

#include "core/report/path_name.h"

Label point_own_date(const Point *point) {
    const Report *report = point->report;
    return report->completed_at.seconds ? label_printf("%s", report->completed)
                                        : path_date(report->path);
}

Label point_date(const Point *point) {
    const Revision *revision = point_revision(point);
    return revision->date || revision->subject ? label_printf("%s", text_or(revision->date, ""))
                                               : point_own_date(point);
}

void jobs_inherit_past(const GPtrArray *jobs) {
    FOR_EACH_PTR (Job, job, jobs) {
        const Job *old = job->renamed_from;
        if (!old || job->merged_into)
            continue;
        job->added = old->added;
        job->commit = old->commit;
        job->first_seen = old->first_seen;
        job->slot = old->slot == old ? job : old->slot;
    }
}

static GPtrArray *without_old_names(const GPtrArray *jobs) {
    g_autoptr(GHashTable) renamed = NULL;
    GPtrArray *kept = g_ptr_array_sized_new(jobs->len);
    FOR_EACH_PTR (const Job, job, jobs)
        if (job->renamed_from) {
            renamed = renamed ? renamed : g_hash_table_new(NULL, NULL);
            g_hash_table_add(renamed, (gpointer)job->renamed_from);
        }
    FOR_EACH_PTR (Job, job, jobs)
        if (!renamed || !g_hash_table_contains(renamed, job))
            g_ptr_array_add(kept, job);
    return kept;
}

// A job is withdrawn if it went before any newer one came, and left an older one as the newest.
static bool *find_withdrawn(const GArray *points) {
    bool *withdrawn = g_new0(bool, points->len);
    g_autofree int *older_stays = g_new(int, points->len);
    for (guint i = 0; i < points->len; i++)
        older_stays[i] =
            i ? MAX(older_stays[i - 1], g_array_index(points, Point, i - 1).job->removed)
              : G_MININT;
    int next_added = STILL_THERE;
    for (guint i = points->len; i-- > 0;) {
        const Job *job = g_array_index(points, Point, i).job;
        withdrawn[i] = job->removed < next_added && job->removed < older_stays[i];
        if (!withdrawn[i])
            next_added = MIN(next_added, job->added);
    }
    return withdrawn;
}

GArray *points_find(const GPtrArray *jobs, GArray **withdrawn) {
    g_autoptr(GPtrArray) named = without_old_names(jobs);
    GArray *points = jobs_measure(named);
    g_autofree bool *is_withdrawn = find_withdrawn(points);
    *withdrawn = measurement_list_new(0);
    guint kept = 0;
    for (guint i = 0; i < points->len; i++) {
        Point point = g_array_index(points, Point, i);
        g_array_index(points, Point, i).repeats = NULL;
        if (point_revision(&point)->before_range)
            measurement_clear(&point);
        else if (is_withdrawn[i])
            g_array_append_val(*withdrawn, point);
        else
            g_array_index(points, Point, kept++) = point;
    }
    return g_array_set_size(points, kept);
}

Quantity point_comparable_time(const Point *point, const Point *latest) {
    Statistic statistic = MAX(latest->report->statistic, STATISTIC_BEST);
    if (!measurement_is_timed(point) || point->timing.per_token != latest->timing.per_token)
        return NO_QUANTITY;
    if (statistic == MAX(point->report->statistic, STATISTIC_BEST) || !measurement_is_timed(latest))
        return point->timing.time;
    return report_time_by(point->report, statistic);
}
