#include "core/job/measurement.h"

#include "core/base/numbers.h"
#include "core/base/tally.h"
#include "core/job/order.h"
#include "core/report/path_name.h"

// Jobs of unknown order that are further apart than this ratio are no repeats.
static const double WIDEST_REPEATS = 1.25;

Measurement measurement_with_report(Measurement measurement, const Report *report) {
    measurement.report = report;
    measurement.has_obstacle = report_obstacle(report) != NULL;
    measurement.tool_versions = report->versions;
    return measurement;
}

Measurement measurement_of(const Report *report) {
    return measurement_with_report((Measurement){.timing = report_timing(report)}, report);
}

Measurement measurement_of_job(const Job *job) {
    Measurement measurement = measurement_of(job->report);
    measurement.job = job;
    measurement.added = job->added;
    return measurement;
}

Measurement measurement_copy(const Measurement *measurement) {
    Measurement copy = *measurement;
    copy.job = NULL;
    copy.repeats = copy.repeats ? g_array_ref(copy.repeats) : NULL;
    return copy;
}

void measurement_clear(Measurement *measurement) {
    g_clear_pointer(&measurement->repeats, g_array_unref);
}

GArray *measurement_list_new(guint expected) {
    GArray *list = g_array_sized_new(FALSE, FALSE, sizeof(Measurement), expected);
    g_array_set_clear_func(list, (GDestroyNotify)measurement_clear);
    return list;
}

Range measurement_range(const Measurement *measurement) {
    Quantity time = measurement->timing.time;
    const GArray *repeats = measurement->repeats;
    if (!repeats)
        return (Range){time.value, time.value, time.rounding};
    return (Range){g_array_index(repeats, double, 0), *ARRAY_LAST(repeats, double), time.rounding};
}

const char *report_obstacle(const Report *report) {
    if (report->status == STATUS_FAILED)
        return "failed";
    if (report->suspect)
        return "has figures that cannot be right";
    if (report->status == STATUS_RUNNING)
        return "is still running";
    return known(report_timing(report).time.value) ? NULL : "has no inference time";
}

bool measurement_is_timed(const Measurement *measurement) {
    return !measurement->unordered && !measurement->has_obstacle;
}

bool measurement_may_be_faster(const Measurement *a, const Measurement *b) {
    return measurement_is_timed(a) && a->timing.per_token == b->timing.per_token &&
           a->timing.time.value < b->timing.time.value;
}

// A model's id is "m" and eight letters or digits. A mere name may be that of many uploads.
static bool ran_one_upload_on_one_day(const Report *a, const Report *b) {
    const char *model = a->details->target_model;
    if (!model || g_strcmp0(model, b->details->target_model) != 0 ||
        g_strcmp0(a->details->options, b->details->options) != 0)
        return false;
    const char *id = model + strlen(model) - MIN(strlen(model), JOB_ID_LENGTH);
    return *id == 'm' && (id == model || id[-1] == ' ') &&
           job_id_is_plain_at(label_printf("j%s", id + 1).text) && a->completed_at.seconds &&
           a->completed_at.seconds / SECONDS_IN_DAY == b->completed_at.seconds / SECONDS_IN_DAY &&
           !report_obstacle(a) && !report_obstacle(b);
}

bool jobs_came_with_one_date(const Job *a, const Job *b) {
    gint64 date = a->report->completed_at.seconds;
    return date && date == b->report->completed_at.seconds && a->added == b->added &&
           a->commit == b->commit;
}

static double time_of(const Job *job) {
    return report_timing(job->report).time.value;
}

static bool are_timed_alike(const Report *a, const Report *b) {
    return MAX(a->statistic, STATISTIC_BEST) == MAX(b->statistic, STATISTIC_BEST) &&
           report_timing(a).per_token == report_timing(b).per_token;
}

bool jobs_are_repeats(const Job *a, const Job *b) {
    double ratio = time_of(a) / time_of(b);
    return ran_one_upload_on_one_day(a->report, b->report) ||
           ((!jobs_order(a, b) || jobs_came_with_one_date(a, b)) &&
            MAX(ratio, 1 / ratio) <= WIDEST_REPEATS);
}

// Its file puts them in an order, which counts only if they are too far apart to be repeats.
static bool are_of_one_date(Job *const *jobs, guint count) {
    for (guint i = 1; i < count; i++)
        if (!jobs_came_with_one_date(jobs[i - 1], jobs[i]) || !jobs_order(jobs[i - 1], jobs[i]))
            return false;
    return true;
}

static const Job *job_to_show(Job *const *jobs, guint count, double median) {
    const Job *shown = jobs[0];
    for (guint i = 0; i < count; i++) {
        if (jobs[i]->report->status == STATUS_FAILED)
            return jobs[i];
        if (!report_obstacle(shown->report) &&
            (report_obstacle(jobs[i]->report) ||
             fabs(time_of(jobs[i]) - median) < fabs(time_of(shown) - median)))
            shown = jobs[i];
    }
    return shown;
}

static Measurement measure(Job *const *jobs, guint count) {
    Measurement single = measurement_of_job(jobs[0]);
    if (count == 1)
        return single;
    g_autoptr(GArray) times = ARRAY_OF(double);
    bool alike = true, one_upload = true, is_cut = false;
    double rounding = 0;
    for (guint i = 0; i < count; i++) {
        const Report *report = jobs[i]->report;
        if (!report_obstacle(report))
            ARRAY_ADD(times, double, time_of(jobs[i]));
        rounding = MAX(rounding, report_timing(report).time.rounding);
        alike &= report_obstacle(report) || are_timed_alike(report, single.report);
        one_upload &= ran_one_upload_on_one_day(report, single.report);
        is_cut |= jobs[i]->commit_is_cut;
    }
    double *sorted = (double *)(void *)times->data;
    if (times->len)
        numbers_sort(sorted, times->len);
    double median = times->len ? sorted_quantile(sorted, times->len, 0.5) : (double)NAN;
    Measurement whole = measurement_of_job(job_to_show(jobs, count, median));
    if (whole.has_obstacle || !times->len)
        return whole;
    whole.timing.time = (Quantity){median, rounding};
    whole.unordered =
        !alike || (!one_upload && sorted[times->len - 1] > sorted[0] * WIDEST_REPEATS);
    whole.order_is_cut = is_cut && !one_upload;
    whole.repeats = g_steal_pointer(&times);
    return whole;
}

// As in run8.txt, run9.txt and run10.txt: the paths differ, and in numbers alone.
static bool are_numbered(Job *const *jobs, guint count) {
    g_autofree char *pattern = path_without_counters(jobs[0]->report->inner_path);
    for (guint i = 1; i < count; i++) {
        const char *path = jobs[i]->report->inner_path;
        g_autofree char *other = path_without_counters(path);
        if (!g_str_equal(pattern, other) ||
            text_compare_natural(jobs[i - 1]->report->inner_path, path) >= 0)
            return false;
    }
    return true;
}

// `jobs` have no order among them, but for repeats of one upload or of one date.
static void add_measurements(GArray *measurements, Job *const *jobs, guint count) {
    Measurement whole = measure(jobs, count);
    if (measurement_is_timed(&whole) || count == 1 ||
        !(are_numbered(jobs, count) || are_of_one_date(jobs, count))) {
        g_array_append_val(measurements, whole);
        return;
    }
    measurement_clear(&whole);
    for (guint i = 0; i < count; i++)
        add_measurements(measurements, jobs + i, 1);
}

// A copy of a job in another file is no new job. One that overwrote another is, even if it is old.
static GPtrArray *without_copies(const GPtrArray *jobs) {
    GPtrArray *distinct = g_ptr_array_sized_new(jobs->len);
    g_ptr_array_extend(distinct, (GPtrArray *)jobs, NULL, NULL);
    jobs_sort_by_arrival(distinct);
    g_auto(HashTally) tally = hash_tally_new(jobs->len);
    FOR_EACH_PTR (const Job, job, jobs)
        hash_tally_add(tally, job->job_hash);
    g_autoptr(GHashTable) seen = g_hash_table_new(report_job_hash, reports_same_job);
    guint kept = 0;
    FOR_EACH_PTR (Job, job, distinct) {
        bool may_have_copy = hash_tally_count(tally, job->job_hash) > 1 && job->report->job_id;
        Job *original = may_have_copy ? g_hash_table_lookup(seen, job->report) : NULL;
        if (original && (!job_overwrote(job) || original == distinct->pdata[kept - 1])) {
            original->removed = MAX(original->removed, job->removed);
            continue;
        }
        if (may_have_copy)
            g_hash_table_insert(seen, job->report, job);
        distinct->pdata[kept++] = job;
    }
    g_ptr_array_set_size(distinct, (gint)kept);
    return distinct;
}

static bool last_follows_all(const GPtrArray *jobs) {
    for (guint i = 0; i + 1 < jobs->len; i++)
        if (jobs_order(jobs->pdata[i], jobs->pdata[jobs->len - 1]) >= 0)
            return false;
    return jobs->len > 0;
}

// Sorting cannot be trusted to put the newest last, since not every two jobs have an order.
// Returns where they start.
static guint put_newest_last(GPtrArray *jobs) {
    if (last_follows_all(jobs))
        return jobs->len - 1;
    g_autoptr(GPtrArray) newest = jobs_newest(jobs);
    guint older = 0, seen = 0;
    FOR_EACH_PTR (Job, job, jobs)
        if (seen < newest->len && job == newest->pdata[seen])
            seen++;
        else
            jobs->pdata[older++] = job;
    memcpy(jobs->pdata + older, newest->pdata, newest->len * sizeof(gpointer));
    return older;
}

GArray *jobs_measure(const GPtrArray *jobs) {
    FOR_EACH_PTR (const Job, job, jobs)
        report_prefetch(job->report);
    GArray *measurements = measurement_list_new(jobs->len);
    g_autoptr(GPtrArray) sorted = without_copies(jobs);
    jobs_sort(sorted);
    guint newest = put_newest_last(sorted);
    Job *const *all = (Job *const *)sorted->pdata;
    for (guint start = 0, end = 1; start < sorted->len; end++) {
        bool goes_on = end < sorted->len &&
                       (end > newest || (end < newest && !jobs_order(all[end - 1], all[end])) ||
                        jobs_came_with_one_date(all[end - 1], all[end]) ||
                        ran_one_upload_on_one_day(all[end - 1]->report, all[end]->report));
        if (!goes_on) {
            add_measurements(measurements, all + start, end - start);
            start = end;
        }
    }
    return measurements;
}

Measurement jobs_measure_newest(const GPtrArray *jobs) {
    if (jobs->len == 1)
        return measure((Job *const *)jobs->pdata, 1);
    g_autoptr(GArray) all = jobs_measure(jobs);
    Measurement newest = *ARRAY_LAST(all, Measurement);
    ARRAY_LAST(all, Measurement)->repeats = NULL;
    return newest;
}

bool measurements_same(const Measurement *a, const Measurement *b) {
    if (!a->repeats || !b->repeats)
        return a->repeats == b->repeats && reports_same_job(a->report, b->report);
    return a->repeats->len == b->repeats->len && reports_same_job(a->report, b->report) &&
           memcmp(a->repeats->data, b->repeats->data, a->repeats->len * sizeof(double)) == 0;
}

const char *measurement_advice(const Measurement *measurement) {
    return measurement->order_is_cut
               ? "this shallow clone does not show which job is newest, so fetch more history"
               : "nothing says which job is newest, so add a date to each, or commit them in turn";
}
