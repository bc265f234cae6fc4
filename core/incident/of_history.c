// The cases of a history: at each revision, the series that got a new job there.
#include "core/base/parallel.h"
#include "core/history/falls.h"
#include "core/incident/incident.h"

// What all kinds of case are sought among.
typedef struct {
    GPtrArray *series;    // without copies under other devices
    GArray *facets;       // the Facets of each
    GPtrArray *revisions; // by their orders, from `oldest` on; NULL where no report changed
    int oldest;
} Timeline;

// The cases of one kind at one revision.
typedef struct {
    guint changed;
    GArray *cases; // NULL unless they are worth a search
} Moment;

// Goes through all series twice for one kind of case: to find where any changed, and to list the
// cases there.
typedef struct Collector Collector;
typedef void (*Visit)(const Collector *collector);
struct Collector {
    IncidentKind kind;
    Visit count, list;
    const Timeline *timeline;
    Moment *moments;      // one for each of its revisions
    GArray *listed;       // the orders of the moments that have lists
    GHashTable *versions; // numbers the tool versions, which are only compared within a kind
    const Series *series; // the one in hand
    Facets facets;
};

static const Revision *revision_at(const Timeline *timeline, int order) {
    return timeline->revisions->pdata[order - timeline->oldest];
}

static Moment *moment_at(const Collector *collector, int order) {
    return &collector->moments[order - collector->timeline->oldest];
}

static Moment *moment_of(const Collector *collector, guint index) {
    return moment_at(collector, series_point(collector->series, index)->added);
}

static Case *add_case(const Collector *collector, guint before_index, guint index, double change) {
    const Series *series = collector->series;
    const Point *before = series_point(series, before_index), *point = series_point(series, index);
    GArray *cases = moment_of(collector, index)->cases;
    Facets facets = collector->facets;
    facets.of[FACET_VERSION] =
        facet_of_version(collector->versions, before->tool_versions, point->tool_versions);
    ARRAY_ADD(cases, Case, before->report, point->report, series,
              revision_at(collector->timeline, before->added), .facets = facets, .change = change);
    return ARRAY_LAST(cases, Case);
}

// A point is held against the ordinary one before it.
static Case *add_point(const Collector *collector, guint index, const Event *event, double change) {
    Case *job = add_case(collector, event ? event->before : index - (index > 0), index, change);
    job->unconfirmed = event && event->kind == EVENT_NEW;
    return job;
}

static void count_failures(const Collector *collector) {
    guint failed = series_failing_since(collector->series);
    if (failed != NO_INDEX)
        moment_of(collector, failed)->changed++;
}

static void list_failures(const Collector *collector) {
    const Series *series = collector->series;
    guint failed = series_failing_since(series);
    for (guint i = 0; i < series->points->len; i++)
        if (moment_of(collector, i)->cases)
            add_point(collector, i, series_event_at(series, i), i == failed);
}

// The log of a spike, or of as much of a step as still stands.
static double change_of(const Collector *collector, const Event *event) {
    if (!event || (event->kind == EVENT_SPIKE) != (collector->kind == INCIDENT_SPIKE))
        return 0;
    return log(event->kind == EVENT_SPIKE ? event->ratio
                                          : series_still_stands(collector->series, event));
}

static void count_events(const Collector *collector) {
    FOR_EACH (const Event, event, collector->series->trend.events) {
        double change = change_of(collector, event);
        moment_of(collector, event->at)->changed +=
            collector->kind == INCIDENT_SPIKE ? change > 0 : change != 0;
    }
}

static void list_times(const Collector *collector) {
    const Series *series = collector->series;
    if (series->standing == STANDING_ENDED && collector->kind != INCIDENT_SPIKE)
        return;
    for (guint i = 1; i < series->points->len; i++) {
        if (!moment_of(collector, i)->cases || !measurement_is_timed(series_point(series, i)))
            continue;
        const Event *event = series_event_at(series, i);
        add_point(collector, i, event, change_of(collector, event))->is_of_time = true;
    }
}

static bool has_accuracy(const Series *series) {
    return series->standing != STANDING_ENDED && series->latest->report->accuracy->len;
}

static void count_falls(const Collector *collector) {
    const Series *series = collector->series;
    for (guint i = 1; has_accuracy(series) && i < series->points->len; i++)
        moment_of(collector, i)->changed += series_fall_at(series, i).loss.share > LEAST_LOSS;
}

static void list_falls(const Collector *collector) {
    const Series *series = collector->series;
    for (guint i = 1; has_accuracy(series) && i < series->points->len; i++) {
        Fall fall = moment_of(collector, i)->cases ? series_fall_at(series, i) : (Fall){0};
        if (fall.loss.before)
            add_case(collector, fall.before, i, change_of_loss(fall.loss.share))->unconfirmed =
                !series_confirms(series, fall.loss.before, i);
    }
}

static void count_endings(const Collector *collector) {
    if (collector->series->standing == STANDING_ENDED)
        moment_at(collector, collector->series->latest->job->removed)->changed++;
}

// A series is a case wherever it was there to go missing.
static void list_endings(const Collector *collector) {
    const Series *series = collector->series;
    const Report *report = series->latest->report;
    const Revision *last_seen = point_last_version(series->latest)->revision;
    int start = series_point(series, 0)->added,
        end = series->standing == STANDING_ENDED ? series->latest->job->removed : STILL_THERE;
    FOR_EACH (const int, order, collector->listed)
        if (start < *order && end >= *order)
            ARRAY_ADD(moment_at(collector, *order)->cases, Case, report, report, series, last_seen,
                      .facets = collector->facets, .change = end == *order);
}

// Sorted series lie far apart in memory. This asks for the next ones, a pointer further each time.
static void prefetch_after(const GPtrArray *list, guint index) {
    Series *const *next = (Series *const *)list->pdata + index;
    if (index + 6 >= list->len)
        return;
    __builtin_prefetch(next[6]);
    __builtin_prefetch(next[4]->points);
    __builtin_prefetch(next[4]->trend.events);
    __builtin_prefetch(next[2]->trend.events->data);
    FOR_EACH (const Point, point, next[2]->points)
        __builtin_prefetch(&point->added);
}

static void visit_all(Collector *collector, Visit visit) {
    const Timeline *timeline = collector->timeline;
    for (guint i = 0; i < timeline->series->len; i++) {
        prefetch_after(timeline->series, i);
        collector->series = timeline->series->pdata[i];
        collector->facets = g_array_index(timeline->facets, Facets, i);
        visit(collector);
    }
}

// A search for missing series looks at every series, so only the latest revisions get one.
static void open_lists(Collector *collector) {
    enum { MOST_SEARCHES_FOR_MISSING = 10 };
    const Timeline *timeline = collector->timeline;
    bool of_missing = collector->kind == INCIDENT_MISSING;
    for (guint i = timeline->revisions->len; i-- > 0;) {
        Moment *moment = &collector->moments[i];
        if (of_missing ? moment->changed < 2 || collector->listed->len == MOST_SEARCHES_FOR_MISSING
                       : !moment->changed)
            continue;
        moment->cases = case_list_new(of_missing ? timeline->series->len : 0);
        ARRAY_ADD(collector->listed, int, timeline->oldest + (int)i);
    }
}

static void collect(gpointer item, gpointer timeline) {
    Collector *collector = item;
    g_autoptr(GHashTable) versions = collector->versions = key_map_new(NULL);
    collector->timeline = timeline;
    collector->moments = g_new0(Moment, collector->timeline->revisions->len);
    visit_all(collector, collector->count);
    g_autoptr(GArray) listed = collector->listed = ARRAY_OF(int);
    open_lists(collector);
    if (listed->len)
        visit_all(collector, collector->list);
}

static void plan_searches(Incidents *incidents, const Collector *collector) {
    const GPtrArray *revisions = collector->timeline->revisions;
    for (guint i = 0; i < revisions->len; i++) {
        GArray *cases = collector->moments[i].cases;
        if (!cases)
            continue;
        incidents_add_set(incidents, cases);
        incidents_plan_search(incidents, cases, collector->kind, revisions->pdata[i]);
        if (collector->kind == INCIDENT_SLOWER)
            incidents_plan_search(incidents, cases, INCIDENT_FASTER, revisions->pdata[i]);
    }
}

static void add_revisions(Timeline *timeline, const GPtrArray *revisions) {
    int newest = 0;
    FOR_EACH_PTR (const Revision, revision, revisions) {
        timeline->oldest = MIN(timeline->oldest, revision->order);
        newest = MAX(newest, revision->order);
    }
    g_ptr_array_set_size(timeline->revisions, newest - timeline->oldest + 1);
    FOR_EACH_PTR (Revision, revision, revisions)
        timeline->revisions->pdata[revision->order - timeline->oldest] = revision;
}

Incidents *incidents_of_history(const History *history, const GPtrArray *selection) {
    Incidents *incidents = incidents_new(history->threshold, history->repository);
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    g_autoptr(GArray) facets = ARRAY_OF(Facets);
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();
    g_autoptr(GHashTable) seen = key_map_new(NULL);
    Timeline timeline = {distinct, facets, revisions};
    add_revisions(&timeline, history->revisions);
    FOR_EACH_PTR (Series, series, selection) {
        Key copy = report_copy_key(series->latest->report);
        if (copy && key_map_count(seen, copy) > 1)
            continue;
        Facets own = facets_of(incidents->numbers, &series->latest->report->config);
        g_ptr_array_add(distinct, series);
        g_array_append_val(facets, own);
    }
    incidents->jobs = distinct->len;

    Collector kinds[] = {{INCIDENT_SPIKE, count_events, list_times},
                         {INCIDENT_SLOWER, count_events, list_times},
                         {INCIDENT_MISSING, count_endings, list_endings},
                         {INCIDENT_FAILED, count_failures, list_failures},
                         {INCIDENT_LESS_ACCURATE, count_falls, list_falls}};
    g_autoptr(GPtrArray) collectors = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        g_ptr_array_add(collectors, kinds + i);
    parallel_for_each(collectors, share_by_jobs(collectors, distinct->len * collectors->len),
                      collect, &timeline);
    FOR_EACH_PTR (Collector, collector, collectors) {
        plan_searches(incidents, collector);
        g_free(collector->moments);
    }
    return incidents_finish(incidents);
}
