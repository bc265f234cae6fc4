#include "core/history/series.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/history/falls.h"
#include "core/history/replay.h"
#include "core/job/configuration.h"
#include "core/job/merge.h"
#include "core/job/series.h"
#include "core/query/query.h"

Key history_report_key(const Report *report) {
    g_autofree char *configuration = configuration_key(&report->config);
    return key_add_text(report_job_hash(report), configuration);
}

Key series_key(const Series *series) {
    return key_add_text(history_report_key(series->latest->report),
                        point_last_version(series->latest)->path);
}

static void series_free(gpointer data) {
    Series *series = data;
    g_array_unref(series->points);
    g_ptr_array_unref(series->present);
    g_array_unref(series->trend.events);
    g_free(series->search);
    g_free(series);
}

static Trend find_trend(const Series *series, guint start, guint end, double threshold) {
    g_autofree Quantity *times = g_new(Quantity, end - start);
    for (guint i = start; i < end; i++)
        times[i - start] = point_comparable_time(series_point(series, i), series->latest);
    return trend_find(times, end - start, threshold);
}

Trend series_find_trend(const Series *series, double threshold) {
    return find_trend(series, 0, series->points->len, threshold);
}

double series_drift(const Series *series, guint start, guint end, double threshold) {
    Trend trend = find_trend(series, start, end, threshold);
    g_array_unref(trend.events);
    return trend.drift;
}

// It is slower than at its best level. Rounded figures such as 0.3 and 0.4 ms do not prove that.
static bool series_has_drifted(const Series *series, double threshold) {
    Quantity now = series->latest->timing.time;
    Quantity best = {quantity_stated(now) / series->trend.drift, now.rounding};
    return series->trend.drift > 1 && series->trend.drift >= 1 + threshold &&
           quantities_differ(now, best);
}

static Standing find_standing(const Series *series, double threshold) {
    if (series->latest->report->status == STATUS_FAILED)
        return STANDING_FAILING;
    if (series->points->len == 1)
        return STANDING_SINGLE;
    bool is_stable = !series->trend.unstable, is_timed = measurement_is_timed(series->latest);
    if (is_stable && series->trend.worst != NO_INDEX)
        return STANDING_REGRESSED;
    if (is_stable && is_timed && series_has_drifted(series, threshold))
        return STANDING_DRIFTED;
    if (series_worst_fall(series).at != NO_INDEX)
        return STANDING_LESS_ACCURATE;
    if (!is_stable)
        return STANDING_UNSTABLE;
    return is_timed ? STANDING_STEADY : STANDING_UNTIMED;
}

static double find_severity(const Series *series) {
    if (series->standing == STANDING_REGRESSED)
        return series->trend.slowdown;
    if (series->standing == STANDING_LESS_ACCURATE)
        return series_worst_fall(series).loss.share;
    if (series->standing == STANDING_DRIFTED)
        return series->trend.drift;
    const Event *event = series_headline(series);
    return event ? MAX(event->ratio, 1 / event->ratio) : 0;
}

bool history_is_too_old(const History *history, const Point *point) {
    Label date = history->since ? point_date(point) : (Label){""};
    return *date.text && strcmp(date.text, history->since) < 0;
}

// False if no point is left that is new enough.
static bool drop_old_points(const History *history, GArray *points) {
    guint old = 0;
    while (old < points->len && history_is_too_old(history, &g_array_index(points, Point, old)))
        old++;
    if (old == points->len)
        return false;
    g_array_remove_range(points, 0, old - MIN(old, POINTS_BEFORE_SINCE));
    return true;
}

static void study(Series *series, const History *history) {
    series->trend = series_find_trend(series, history->threshold);
    if (series->points->len <= 3 || !history_is_too_old(history, series_point(series, 1)))
        return;
    // A step between the two points from before the date is not one of this history, unless
    // only the newest point has confirmed it.
    const Event *early = series_event_at(series, 1);
    if (early && early->kind != EVENT_SPIKE) {
        g_array_unref(series->trend.events);
        g_array_remove_index(series->points, 0);
        series->latest = ARRAY_LAST(series->points, Point);
        series->trend = series_find_trend(series, history->threshold);
    }
}

// Takes the points. NULL if none is new enough. A series of withdrawn points is given no `jobs`.
static Series *series_new(const History *history, GArray *points, const GPtrArray *jobs) {
    if (!drop_old_points(history, points)) {
        g_array_unref(points);
        return NULL;
    }
    Series *series = g_new0(Series, 1);
    series->points = points;
    series->present = g_ptr_array_new();
    for (guint i = 0; jobs && i < jobs->len; i++)
        if (((const Job *)jobs->pdata[i])->removed == STILL_THERE)
            g_ptr_array_add(series->present, jobs->pdata[i]);
    series->latest = ARRAY_LAST(points, Point);
    study(series, history);
    series->standing =
        series->present->len ? find_standing(series, history->threshold) : STANDING_ENDED;
    series->severity = find_severity(series);
    return series;
}

// What the jobs of one series come to: nothing, unless the user asked for one of their files.
typedef struct {
    GPtrArray *jobs;            // until it is worked out
    Series *withdrawn, *series; // either may be NULL
} Draft;

static void work_out(gpointer item, gpointer history) {
    Draft *draft = item;
    g_autoptr(GPtrArray) jobs = g_steal_pointer(&draft->jobs);
    bool asked_for = false;
    FOR_EACH_PTR (const Job, job, jobs)
        asked_for = asked_for || ((const FileVersion *)job->last_seen)->asked_for;
    if (!asked_for)
        return;
    GArray *withdrawn = NULL, *points = points_find(jobs, &withdrawn);
    draft->withdrawn = series_new(history, withdrawn, NULL);
    draft->series = series_new(history, points, jobs);
}

// What the versions of one island come to.
typedef struct {
    const GPtrArray *versions;
    GPtrArray *jobs, *drafts;
} Island;

static void study_island(gpointer item, gpointer history) {
    Island *island = item;
    GPtrArray *jobs = island->jobs = versions_replay(island->versions);
    jobs_merge(jobs);
    g_autoptr(GArray) all = series_find(jobs);
    jobs_inherit_past(jobs);
    GPtrArray *drafts = island->drafts = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const SeriesJobs, series, all)
        g_ptr_array_add(drafts, g_memdup2(&(Draft){g_ptr_array_ref(series->jobs)}, sizeof(Draft)));
    parallel_for_each(drafts, share_by_jobs(drafts, jobs->len), work_out, history);
}

static void take_draft(History *history, const Draft *draft) {
    if (draft->withdrawn)
        g_ptr_array_add(history->series, draft->withdrawn);
    if (draft->series)
        g_ptr_array_add(history->series, draft->series);
}

static void add_islands(History *history, const GPtrArray *versions) {
    g_autoptr(GPtrArray) lists = archive_islands(history->archive, versions);
    g_autoptr(GPtrArray) islands = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_PTR (const GPtrArray, list, lists)
        g_ptr_array_add(islands, g_memdup2(&(Island){list}, sizeof(Island)));
    guint reports = 0;
    FOR_EACH_PTR (const FileVersion, version, versions)
        reports += version->report_count;
    parallel_for_each(islands, share_by_jobs(islands, reports), study_island, history);
    history->jobs = g_ptr_array_new_full(reports, (GDestroyNotify)job_free);
    FOR_EACH_PTR (const Island, island, islands) {
        g_autoptr(GPtrArray) drafts = island->drafts;
        FOR_EACH_PTR (const Draft, draft, drafts)
            take_draft(history, draft);
        g_ptr_array_extend_and_steal(history->jobs, island->jobs);
    }
}

static gint worst_first(gconstpointer left, gconstpointer right) {
    const Series *a = *(Series *const *)left, *b = *(Series *const *)right;
    if (a->standing != b->standing)
        return (int)a->standing - (int)b->standing;
    int order = compare_doubles(b->severity, a->severity);
    return order ? order
                 : configurations_compare(&a->latest->report->config, &b->latest->report->config);
}

History *history_new(Archive *archive, double threshold, const char *since) {
    History *history = g_atomic_rc_box_new(History);
    *history = (History){archive_ref(archive),
                         g_ptr_array_new(),
                         NULL,
                         g_ptr_array_new_with_free_func(series_free),
                         problems_new(),
                         key_map_new(NULL),
                         threshold,
                         g_intern_string(since)};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (const FileVersion, version, archive_versions(archive))
        if (g_hash_table_add(seen, (gpointer)version->revision))
            g_ptr_array_add(history->revisions, (gpointer)version->revision);
    g_autoptr(GPtrArray) versions = archive_oldest_first(archive);
    versions_note_gaps(versions, history->problems);
    add_islands(history, versions);
    g_ptr_array_sort(history->series, worst_first);
    return history;
}

History *history_ref(History *history) {
    return g_atomic_rc_box_acquire(history);
}

static void history_clear(gpointer data) {
    History *history = data;
    g_hash_table_unref(history->by_key);
    g_ptr_array_unref(history->series);
    g_array_unref(history->problems);
    g_ptr_array_unref(history->jobs);
    g_ptr_array_unref(history->revisions);
    archive_unref(history->archive);
    g_free(history->repository);
    g_free(history->root);
}

void history_unref(History *history) {
    g_atomic_rc_box_release_full(history, history_clear);
}

static void index_series(const History *history) {
    for (guint i = history->series->len; i-- > 0;) {
        const Series *series = history->series->pdata[i];
        key_map_set(history->by_key, series_key(series), series);
        FOR_EACH_PTR (const Job, job, series->present)
            key_map_set(history->by_key, history_report_key(job->report), series);
    }
}

const Series *history_find(const History *history, Key key) {
    if (!g_hash_table_size(history->by_key))
        index_series(history);
    return key_map_get(history->by_key, key);
}

guint series_index_of(const Series *series, const Point *point) {
    return point ? (guint)(point - series_point(series, 0)) : NO_INDEX;
}

guint series_previous(const Series *series, guint index) {
    for (guint before = index; before-- > 0;)
        if (measurement_is_timed(series_point(series, before)))
            return before;
    return index ? index - 1 : NO_INDEX;
}

const Event *series_event_at(const Series *series, guint index) {
    const GArray *events = series->trend.events;
    return events->len ? bsearch(&(Event){.at = index}, events->data, events->len, sizeof(Event),
                                 events_by_point)
                       : NULL;
}

static bool is_new_high(const Series *series, const Event *step) {
    enum { LEAST_POINTS = 3 };
    double highest_before = 0, lowest_since = INFINITY;
    for (guint i = 0; i < series->points->len; i++) {
        double time = point_comparable_time(series_point(series, i), series->latest).value;
        if (i < step->at)
            highest_before = fmax(highest_before, time);
        else
            lowest_since = fmin(lowest_since, time);
    }
    return series->points->len - step->at >= LEAST_POINTS && lowest_since > highest_before;
}

double series_still_stands(const Series *series, const Event *step) {
    if (series->standing == STANDING_ENDED ||
        (series->trend.unstable &&
         !(step == ARRAY_LAST(series->trend.events, Event) && is_new_high(series, step))))
        return 1;
    double sign = step->ratio > 1 ? 1 : -1, level = 0, stands = INFINITY;
    for (const Event *later = step; later <= ARRAY_LAST(series->trend.events, Event) && stands > 0;
         later++) {
        level += later->kind == EVENT_SPIKE ? 0 : sign * log(later->ratio);
        stands = MIN(stands, level);
    }
    return exp(sign * MAX(stands, 0));
}

guint series_failing_since(const Series *series) {
    if (series->standing != STANDING_FAILING)
        return NO_INDEX;
    guint since = series->points->len - 1;
    while (since && series_point(series, since - 1)->report->status == STATUS_FAILED)
        since--;
    return since;
}

const Event *series_headline(const Series *series) {
    const GArray *events = series->trend.events;
    if (series->standing == STANDING_REGRESSED)
        return &g_array_index(events, Event, series->trend.worst);
    return events->len ? ARRAY_LAST(events, Event) : NULL;
}

GArray *series_causes(const Series *series, guint before, guint after) {
    const Point *a = series_point(series, before), *b = series_point(series, after);
    double ratio = point_comparable_time(b, series->latest).value /
                   point_comparable_time(a, series->latest).value;
    return causes_find(a->report, b->report, ratio, NULL);
}

GPtrArray *history_select(const History *history, const Query *query, SortOrder order) {
    if (query_is_empty(query) && order.key == SORT_CHANGE && !order.reversed)
        return g_ptr_array_ref(history->series);
    g_autoptr(GArray) sortables = ARRAY_OF(Sortable);
    for (guint i = 0; !query_is_empty(query) && i < history->series->len; i++) {
        Series *series = history->series->pdata[i];
        series->search = series->search ? series->search : search_text(series->latest->report);
        query_meet(query, series->search);
    }
    FOR_EACH_PTR (const Series, series, history->series) {
        Sortable sortable =
            sortable_report(series, series->latest->report, -(double)sortables->len);
        sortable.job = series->latest->job;
        if (query_matches(query, series->search))
            g_array_append_val(sortables, sortable);
    }
    return sortables_items(sortables, order);
}
