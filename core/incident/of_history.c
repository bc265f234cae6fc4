// The cases of a history: at each revision, the series that got a new job there.
#include "core/history/falls.h"
#include "core/incident/incident.h"

// Each such search looks at every series, so only the latest revisions get one.
enum { MOST_SEARCHES_FOR_MISSING = 10 };

// The cases of one revision. A list is NULL unless something of its kind happened there.
typedef struct {
    const Revision *revision;
    bool has_step, has_spike, has_fall, has_failure;
    guint points, ended;
    GArray *steps, *spikes, *falls, *failures, *endings;
} Moment;

typedef struct {
    Incidents *incidents;
    GPtrArray *series;       // without copies under other devices
    GArray *moments;         // one for each order, from `oldest` on
    GPtrArray *with_endings; // the moments at which missing series are searched for
    int oldest;
} Timeline;

static Moment *moment_at(const Timeline *timeline, int order) {
    return &g_array_index(timeline->moments, Moment, order - timeline->oldest);
}

static void add_moments(Timeline *timeline, const GPtrArray *revisions) {
    int newest = 0;
    FOR_EACH_PTR (const Revision, revision, revisions) {
        timeline->oldest = MIN(timeline->oldest, revision->order);
        newest = MAX(newest, revision->order);
    }
    g_array_set_size(timeline->moments, (guint)(newest - timeline->oldest + 1));
    FOR_EACH_PTR (const Revision, revision, revisions)
        moment_at(timeline, revision->order)->revision = revision;
}

static double step_change(const Series *series, const Event *event) {
    return event && event->kind != EVENT_SPIKE ? log(series_still_stands(series, event)) : 0;
}

static double spike_change(const Event *event) {
    return event && event->kind == EVENT_SPIKE ? log(event->ratio) : 0;
}

static bool has_accuracy(const Series *series) {
    return series->standing != STANDING_ENDED && series->latest->report->accuracy->len;
}

static void note_changes(Timeline *timeline, const Series *series) {
    FOR_EACH (const Point, point, series->points)
        moment_at(timeline, point->added)->points++;
    FOR_EACH (const Event, event, series->trend.events) {
        Moment *moment = moment_at(timeline, series_point(series, event->at)->added);
        moment->has_step = moment->has_step || step_change(series, event) != 0;
        moment->has_spike = moment->has_spike || spike_change(event) > 0;
    }
    for (guint i = 1; has_accuracy(series) && i < series->points->len; i++)
        moment_at(timeline, series_point(series, i)->added)->has_fall |=
            series_fall_at(series, i).loss.share > LEAST_LOSS;
    guint failed = series_failing_since(series);
    if (failed != NO_INDEX)
        moment_at(timeline, series_point(series, failed)->added)->has_failure = true;
    if (series->standing == STANDING_ENDED)
        moment_at(timeline, series->latest->job->removed)->ended++;
}

static GArray *open_list(Timeline *timeline, const Moment *moment, bool is_needed) {
    return is_needed ? incidents_add_set(timeline->incidents, moment->points) : NULL;
}

static void add_case(GArray *cases, Case job, double change) {
    job.change = change;
    if (cases)
        g_array_append_val(cases, job);
}

static Case case_between(const Timeline *timeline, const Series *series, const Point *before,
                         const Point *point, Facets facets) {
    facets.of[FACET_VERSION] =
        facet_of_version(timeline->incidents->numbers, before->tool_versions, point->tool_versions);
    return (Case){before->report, point->report, series,
                  moment_at(timeline, before->added)->revision, .facets = facets};
}

static void add_falls(const Timeline *timeline, const Series *series, Facets facets) {
    for (guint i = 1; has_accuracy(series) && i < series->points->len; i++) {
        const Point *point = series_point(series, i);
        GArray *falls = moment_at(timeline, point->added)->falls;
        Fall fall = falls ? series_fall_at(series, i) : (Fall){0};
        if (!fall.loss.before)
            continue;
        Case job = case_between(timeline, series, series_point(series, fall.before), point, facets);
        job.unconfirmed = !series_confirms(series, fall.loss.before, i);
        add_case(falls, job, change_of_loss(fall.loss.share));
    }
}

static void add_cases(Timeline *timeline, const Series *series, Facets facets) {
    guint failed = series_failing_since(series);
    for (guint i = 0; i < series->points->len; i++) {
        const Point *point = series_point(series, i);
        const Moment *moment = moment_at(timeline, point->added);
        GArray *steps = series->standing == STANDING_ENDED ? NULL : moment->steps;
        if (!steps && !moment->spikes && !moment->failures)
            continue;
        const Event *event = series_event_at(series, i);
        const Point *before = !i ? point : series_point(series, event ? event->before : i - 1);
        Case job = case_between(timeline, series, before, point, facets);
        job.unconfirmed = event && event->kind == EVENT_NEW;
        add_case(moment->failures, job, i == failed);
        if (!i || !measurement_is_timed(point))
            continue;
        job.is_of_time = true;
        add_case(moment->spikes, job, spike_change(event));
        add_case(steps, job, step_change(series, event));
    }
}

// A series is a case wherever it was there to go missing.
static void add_endings(const Timeline *timeline, const Series *series, Facets facets) {
    const Report *report = series->latest->report;
    Case job = {report, report, series, point_last_version(series->latest)->revision,
                .facets = facets};
    int start = series_point(series, 0)->added,
        end = series->standing == STANDING_ENDED ? series->latest->job->removed : STILL_THERE;
    FOR_EACH_PTR (const Moment, moment, timeline->with_endings)
        if (start < moment->revision->order && end >= moment->revision->order)
            add_case(moment->endings, job, end == moment->revision->order);
}

static void open_lists(Timeline *timeline) {
    for (guint i = timeline->moments->len; i-- > 0;) {
        Moment *moment = &g_array_index(timeline->moments, Moment, i);
        moment->steps = open_list(timeline, moment, moment->has_step);
        moment->spikes = open_list(timeline, moment, moment->has_spike);
        moment->falls = open_list(timeline, moment, moment->has_fall);
        moment->failures = open_list(timeline, moment, moment->has_failure);
        if (moment->ended > 1 && timeline->with_endings->len < MOST_SEARCHES_FOR_MISSING) {
            moment->endings = incidents_add_set(timeline->incidents, timeline->series->len);
            g_ptr_array_add(timeline->with_endings, moment);
        }
    }
}

static void plan_searches(Timeline *timeline) {
    FOR_EACH (const Moment, moment, timeline->moments) {
        GArray *lists[] = {
            [INCIDENT_FAILED] = moment->failures,     [INCIDENT_SLOWER] = moment->steps,
            [INCIDENT_LESS_ACCURATE] = moment->falls, [INCIDENT_MISSING] = moment->endings,
            [INCIDENT_SPIKE] = moment->spikes,        [INCIDENT_FASTER] = moment->steps};
        for (IncidentKind kind = 0; kind < G_N_ELEMENTS(lists); kind++)
            if (lists[kind])
                incidents_plan_search(timeline->incidents, lists[kind], kind, moment->revision);
    }
}

Incidents *incidents_of_history(const History *history, const GPtrArray *selection) {
    Incidents *incidents = incidents_new(history->threshold, history->repository);
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    g_autoptr(GArray) facets = ARRAY_OF(Facets);
    g_autoptr(GArray) moments = ARRAY_OF(Moment);
    g_autoptr(GPtrArray) with_endings = g_ptr_array_new();
    g_autoptr(GHashTable) seen = key_map_new(NULL);
    Timeline timeline = {incidents, distinct, moments, with_endings};
    add_moments(&timeline, history->revisions);
    FOR_EACH_PTR (Series, series, selection) {
        Key copy = report_copy_key(series->latest->report);
        if (copy && key_map_count(seen, copy) > 1)
            continue;
        Facets own = facets_of(incidents->numbers, &series->latest->report->config);
        g_ptr_array_add(distinct, series);
        g_array_append_val(facets, own);
        note_changes(&timeline, series);
    }
    open_lists(&timeline);
    for (guint i = 0; i < distinct->len; i++) {
        add_cases(&timeline, distinct->pdata[i], g_array_index(facets, Facets, i));
        add_falls(&timeline, distinct->pdata[i], g_array_index(facets, Facets, i));
        add_endings(&timeline, distinct->pdata[i], g_array_index(facets, Facets, i));
    }
    incidents->jobs = distinct->len;
    plan_searches(&timeline);
    return incidents_finish(incidents);
}
