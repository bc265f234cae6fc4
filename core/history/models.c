#include "core/history/models.h"

#include "core/base/numbers.h"
#include "core/job/series.h"

static double find_slowdown(const GArray *measurements, double threshold) {
    const Measurement *newest = ARRAY_LAST(measurements, Measurement);
    g_autofree Quantity *times = g_new(Quantity, measurements->len);
    for (guint i = 0; i < measurements->len; i++)
        times[i] = point_comparable_time(&g_array_index(measurements, Measurement, i), newest);
    Trend trend = trend_find(times, measurements->len, threshold);
    g_array_unref(trend.events);
    return trend.worst != NO_INDEX && !trend.unstable ? trend.slowdown : 1;
}

static void add_series(Models *models, const Catalog *catalog, GHashTable *listings,
                       const GPtrArray *jobs, double threshold) {
    g_autoptr(GArray) measurements = jobs_measure(jobs);
    const Measurement *newest = ARRAY_LAST(measurements, Measurement);
    const Listing *listing = g_hash_table_lookup(listings, newest->report);
    ARRAY_ADD(models->series, ListedSeries, listing, measurement_copy(newest), jobs->len,
              measurements->len > 1,
              measurements->len > 1 ? find_slowdown(measurements, threshold) : 1, NULL,
              models->models + listing->group[FIELD_NAME]);
    FOR_EACH_PTR (const Job, job, jobs) {
        ptrdiff_t index =
            (const Listing *)g_hash_table_lookup(listings, job->report) - catalog->listings;
        models->series_of[index] = ARRAY_LAST(models->series, ListedSeries);
        models->model_of[index] = listing->group[FIELD_NAME];
    }
}

static const ListedSeries *more_slowed(const ListedSeries *held, const ListedSeries *series) {
    return series->slowdown > (held ? held->slowdown : 1) ? series : held;
}

static void count_in(Models *models, const ListedSeries *series) {
    Model *model = series->model;
    bool has_failed = series->newest.report->status == STATUS_FAILED;
    Quantity time = measurement_is_timed(&series->newest) && !series->newest.timing.per_token
                        ? series->newest.timing.time
                        : NO_QUANTITY;
    model->name = series->listing->report->config.name;
    model->series++;
    model->jobs += series->jobs;
    model->failed += has_failed;
    model->slower += series->slowdown > 1;
    model->best = known(time.value) && !(model->best.value <= time.value) ? time : model->best;
    model->worst = known(time.value) && !(model->worst.value >= time.value) ? time : model->worst;
    if (measurement_is_timed(&series->newest) && series->newest.timing.per_token)
        model->token_times =
            (Range){fmin(model->token_times.low, series->newest.timing.time.value),
                    fmax(model->token_times.high, series->newest.timing.time.value)};
    model->slowed = more_slowed(model->slowed, series);
    models->failed += has_failed;
    models->slower += series->slowdown > 1;
    models->reruns += series->has_past;
    models->slowed = more_slowed(models->slowed, series);
}

static void sum_up(Models *models) {
    models->failed = models->slower = models->reruns = 0;
    models->slowed = NULL;
    for (guint i = 0; i < models->model_count; i++)
        models->models[i] =
            (Model){.best = NO_QUANTITY, .worst = NO_QUANTITY, .token_times = NO_RANGE};
    FOR_EACH (const ListedSeries, series, models->series)
        count_in(models, series);
}

static void series_clear(gpointer series) {
    measurement_clear(&((ListedSeries *)series)->newest);
}

Models *models_new(const Catalog *catalog, double threshold) {
    guint count = catalog->collection->reports->len, model_count = catalog->group_count[FIELD_NAME];
    g_autoptr(GPtrArray) jobs = job_list_new();
    g_autoptr(GHashTable) listings = g_hash_table_new(NULL, NULL);
    for (Listing *listing = catalog->listings; listing < catalog->listings + count; listing++) {
        g_ptr_array_add(jobs, job_new(listing->report, 0, true));
        g_hash_table_insert(listings, (Report *)listing->report, listing);
    }
    g_autoptr(GArray) all = series_find(jobs);
    Models *models = g_new(Models, 1);
    // The list has its full size at once, so that pointers into it stay good.
    *models = (Models){g_new(Model, model_count + 1), model_count,
                       g_array_sized_new(FALSE, FALSE, sizeof(ListedSeries), all->len),
                       g_new(ListedSeries *, count + 1), g_new(guint, count + 1)};
    g_array_set_clear_func(models->series, series_clear);
    FOR_EACH (const SeriesJobs, series, all)
        add_series(models, catalog, listings, series->jobs, threshold);

    sum_up(models);
    return models;
}

static double standing_slowdown(const Series *past) {
    if (past->standing == STANDING_REGRESSED)
        return past->trend.slowdown;
    return past->standing == STANDING_DRIFTED ? past->trend.drift : 1;
}

// Git may know which of the jobs is the newest where their files do not say.
void models_take_history(Models *models, const History *history) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = models->series->len; i-- > 0;) {
        ListedSeries *series = &g_array_index(models->series, ListedSeries, i);
        const Series *past = series->past =
            history_find(history, history_report_key(series->listing->report));
        if (!past)
            continue;
        // Variants that a history takes for one series have one slowdown between them.
        bool is_its_newest = series->newest.unordered ||
                             reports_same_job(past->latest->report, series->newest.report) ||
                             series->newest.repeats;
        bool stands = is_its_newest && g_hash_table_add(taken, (Series *)past);
        series->has_past |= past->points->len > 1;
        series->slowdown = stands ? standing_slowdown(past) : 1;
        if (stands && series->newest.unordered && measurement_is_timed(past->latest)) {
            measurement_clear(&series->newest);
            series->newest.timing = past->latest->timing;
            series->newest.unordered = false;
        }
    }
    sum_up(models);
}

void models_free(Models *models) {
    g_free(models->models);
    g_array_unref(models->series);
    g_free(models->series_of);
    g_free(models->model_of);
    g_free(models);
}

int models_compare_trouble(const Model *a, const Model *b) {
    int order =
        compare_doubles(b->slowed ? b->slowed->slowdown : 1, a->slowed ? a->slowed->slowdown : 1);
    return order ? order : compare_doubles(b->failed, a->failed);
}
