#include "core/job/newest.h"

#include "core/base/key_table.h"
#include "core/job/order.h"
#include "core/job/series.h"
#include "core/report/setting.h"

static void find_commits(const Collection *collection, const GPtrArray *lists) {
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH_PTR (const GPtrArray, jobs, lists) {
        g_autoptr(GPtrArray) newest = jobs->len > 1 ? jobs_newest_by_date(jobs) : NULL;
        if (newest && newest->len > 1)
            g_ptr_array_add(open, g_steal_pointer(&newest));
    }
    if (open->len && collection->find_commits)
        collection->find_commits(open);
}

GArray *newest_of_each(const Collection *collection, const GPtrArray *lists) {
    find_commits(collection, lists);
    GArray *newest = measurement_list_new(lists->len);
    FOR_EACH_PTR (const GPtrArray, jobs, lists) {
        Measurement measurement = jobs->len ? jobs_measure_newest(jobs) : (Measurement){0};
        g_array_append_val(newest, measurement);
    }
    return newest;
}

// Runtime settings are no part of a setup, since a new SDK changes them, but they make a variant.
static Key variant_key(const Job *job) {
    Key key = key_add_number(KEY_START, (double)GPOINTER_TO_SIZE(job->setup));
    FOR_EACH (const Fact, setting, job->report->details->settings) {
        Meaning meaning = setting_meaning(job->report->details->settings, setting);
        key = meaning.name ? key_add_text(key, meaning.value.text) : key;
    }
    return key;
}

static void add_variants(GPtrArray *lists, const GPtrArray *jobs) {
    g_auto(KeyTable) by_key = key_table_new(0);
    FOR_EACH_PTR (const Job, job, jobs)
        key_table_group(&by_key, lists, variant_key(job), job);
}

// Adds a Job for each report to `jobs`, and lists those of each series or variant.
static GPtrArray *group_jobs(GPtrArray *jobs, const GPtrArray *reports, Newest of) {
    FOR_EACH_PTR (const Report, report, reports)
        g_ptr_array_add(jobs, job_new(report, 0, true));
    g_autoptr(GArray) all = series_find(jobs);
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (const SeriesJobs, series, all)
        if (of == OF_EACH_VARIANT)
            add_variants(lists, series->jobs);
        else
            g_ptr_array_add(lists, g_ptr_array_ref(series->jobs));
    return lists;
}

GArray *newest_measurements(const Collection *collection, const GPtrArray *reports, Newest of) {
    g_autoptr(GPtrArray) jobs = job_list_new();
    g_autoptr(GPtrArray) lists = group_jobs(jobs, reports, of);
    GArray *newest = newest_of_each(collection, lists);
    FOR_EACH (Measurement, measurement, newest)
        measurement->job = NULL;
    return newest;
}

GHashTable *newest_reports(const Collection *collection, const GPtrArray *reports) {
    g_autoptr(GPtrArray) jobs = job_list_new();
    g_autoptr(GPtrArray) lists = group_jobs(jobs, reports, OF_EACH_VARIANT);
    g_autoptr(GArray) newest = newest_of_each(collection, lists);
    GHashTable *set = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < lists->len; i++) {
        const Measurement *measurement = &g_array_index(newest, Measurement, i);
        const GPtrArray *variant = lists->pdata[i];
        g_hash_table_add(set, (Report *)measurement->report);
        for (guint j = 0; measurement->unordered && j < variant->len; j++)
            g_hash_table_add(set, ((const Job *)variant->pdata[j])->report);
    }
    return set;
}
