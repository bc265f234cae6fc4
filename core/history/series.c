#include "core/history/series.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/history/stint.h"
#include "core/query/query.h"

static Key sighting_key(Key identity, Key job, double time) {
    return key_add_number(identity ^ job, time);
}

Key history_point_key(const Point *point) {
    return sighting_key(point->identity_key, point->job_key, point->pace.time.value);
}

Key history_report_key(const Report *report) {
    return sighting_key(identity_key(&report->id, MATCH_EXACT), report_job_key(report),
                        report_pace(report).time.value);
}

static void series_free(gpointer data) {
    Series *series = data;
    g_ptr_array_unref(series->points);
    g_array_unref(series->trend.events);
    g_free(series->search);
    g_free(series);
}

static Trend find_trend(const Series *series, double threshold) {
    g_autofree Quantity *times = g_new(Quantity, series->points->len);
    for (guint i = 0; i < series->points->len; i++) {
        const Point *point = series_point(series, i);
        bool counts =
            point_is_timed(point) && point->pace.per_token == series->latest->pace.per_token;
        times[i] = counts ? point->pace.time : NO_QUANTITY;
    }
    return trend_find(times, series->points->len, threshold);
}

// Rounded figures such as 0.3 and 0.4 ms prove no drift.
static bool drift_is_real(const Series *series, double threshold) {
    Quantity now = series->latest->pace.time;
    Quantity best = {now.value / series->trend.drift, now.rounding};
    return series->trend.drift > 1 && series->trend.drift >= 1 + threshold &&
           quantities_differ(now, best);
}

static Standing find_standing(const Series *series, double threshold) {
    if (series->latest->status == STATUS_FAILED)
        return STANDING_FAILING;
    if (series->points->len == 1)
        return STANDING_SINGLE;
    if (series->trend.unstable)
        return STANDING_UNSTABLE;
    if (series->trend.worst != NO_INDEX)
        return STANDING_REGRESSED;
    if (!point_is_timed(series->latest))
        return STANDING_UNTIMED;
    return drift_is_real(series, threshold) ? STANDING_DRIFTED : STANDING_STEADY;
}

static void add_series(History *history, const Stint *first) {
    Stint whole = stints_join(first);
    if (!whole.asked_for || !whole.points->len) {
        g_ptr_array_unref(whole.points);
        return;
    }

    Series *series = g_new(Series, 1);
    *series =
        (Series){whole.points, whole.latest,
                 .standing = whole.gone == STILL_THERE ? STANDING_STEADY : STANDING_ENDED,
                 .key = key_add_text(history_point_key(whole.latest), whole.latest->version->path)};
    g_ptr_array_add(history->series, series);
    key_map_set(history->by_key, series->key, series);
    for (const Stint *stint = first; stint; stint = stint->next)
        if (stint->gone == STILL_THERE)
            key_map_set(history->by_key, history_point_key(stint->latest), series);
}

static void study(gpointer item, gpointer data) {
    Series *series = item;
    const History *history = data;
    g_autoptr(Report) latest = point_report(series->latest);
    series->search = search_text(latest);
    series->trend = find_trend(series, history->threshold);
    if (series->standing != STANDING_ENDED)
        series->standing = find_standing(series, history->threshold);
}

static double severity(const Series *series) {
    if (series->standing == STANDING_REGRESSED)
        return series->trend.slowdown;
    if (series->standing == STANDING_DRIFTED)
        return series->trend.drift;
    const Event *event = series_headline(series);
    return event ? MAX(event->ratio, 1 / event->ratio) : 0;
}

static gint worst_first(gconstpointer left, gconstpointer right) {
    const Series *a = *(Series *const *)left, *b = *(Series *const *)right;
    if (a->standing != b->standing)
        return (int)a->standing - (int)b->standing;
    int order = compare_doubles(severity(b), severity(a));
    return order ? order : strcmp(a->search, b->search);
}

History *history_new(Ledger *ledger, double threshold) {
    History *history = g_atomic_rc_box_new(History);
    *history = (History){ledger_ref(ledger), g_ptr_array_new_with_free_func(series_free),
                         problems_new(), key_map_new(NULL), .threshold = threshold};
    g_autoptr(GPtrArray) stints = stints_find(ledger, history->problems);
    stints_link(stints);
    FOR_EACH_PTR (const Stint, stint, stints)
        if (!stint->previous && !stint->absorbed_by)
            add_series(history, stint);
    parallel_for_each(history->series, study, history);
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
    ledger_unref(history->ledger);
    g_free(history->repository);
    g_free(history->root);
}

void history_unref(History *history) {
    g_atomic_rc_box_release_full(history, history_clear);
}

const Series *history_find(const History *history, Key key) {
    return key_map_get(history->by_key, key);
}

guint series_index_of(const Series *series, const Point *point) {
    guint index = NO_INDEX;
    g_ptr_array_find(series->points, point, &index);
    return index;
}

guint series_previous(const Series *series, guint index) {
    for (guint before = index; before-- > 0;)
        if (point_is_timed(series_point(series, before)))
            return before;
    return index ? index - 1 : NO_INDEX;
}

const Event *series_event_at(const Series *series, guint index) {
    FOR_EACH (const Event, event, series->trend.events)
        if (event->at == index)
            return event;
    return NULL;
}

const Event *series_headline(const Series *series) {
    const GArray *events = series->trend.events;
    if (series->standing == STANDING_REGRESSED)
        return &g_array_index(events, Event, series->trend.worst);
    return events->len ? ARRAY_LAST(events, Event) : NULL;
}

GArray *series_causes(const Series *series, guint before, guint after) {
    g_autoptr(Report) a = point_report(series_point(series, before));
    g_autoptr(Report) b = point_report(series_point(series, after));
    return causes_find(a, b);
}

GPtrArray *history_select(const History *history, const Query *query, SortOrder order) {
    g_autoptr(GArray) sortables = ARRAY_OF(Sortable);
    FOR_EACH_PTR (const Series, series, history->series) {
        const Point *now = series->latest;
        if (query_matches(query, series->search))
            ARRAY_ADD(sortables, Sortable, series, now->id, now->version->revision->date,
                      now->suspect ? (double)NAN : now->pace.time.value,
                      now->suspect ? (double)NAN : now->memory.high, -(double)sortables->len);
    }
    return sortables_items(sortables, order);
}
