// Islands are only for speed, so a history must come out the same with and without them.
#include "core/history/archive.h"
#include "core/history/replay.h"
#include "core/job/merge.h"
#include "core/job/series.h"
#include "tests/support/reports.h"

#define PICK(random, items) (items)[g_rand_int_range(random, 0, G_N_ELEMENTS(items))]

static Report *random_report(GRand *random, const char *path) {
    static const Format formats[] = {FORMAT_PERF, FORMAT_PERF, FORMAT_PAGE, FORMAT_PROFILE,
                                     FORMAT_SUMMARY};
    static const char *const names[] = {"otter",   "Otter",       "otter_quantized", "otter_1",
                                        "otter_2", "otter small", "heron",           "lynx",
                                        "mole",    NULL};
    static const char *const devices[] = {"Samsung Galaxy S24", "Samsung Galaxy S24", NULL};
    static const char *const ids[] = {"jaaaaaaa1", "jaaaaaaa2", "jaaaaaaa3", "jaaaaaaa4",
                                      NULL,        NULL,        NULL};
    static const double times[] = {1000, 2000, 3000, 4000, 5000, NAN};
    Report *report = report_new(PICK(random, formats));
    report->path = path;
    report->inner_path = strchr(path, '/') + 1;
    report->job_id = PICK(random, ids);
    report->config = (Configuration){.name = PICK(random, names),
                                     .precision = "w8a8",
                                     .device = PICK(random, devices),
                                     .nameless = g_rand_double(random) < 0.1};
    report->details->ranks[PROPERTY_NAME] = g_rand_boolean(random) ? RANK_INFERRED : 0;
    report->inference.time.value = PICK(random, times);
    report->status = STATUS_PASSED;
    report->details->graph = 1;
    report->completed_at.seconds = (gint64)g_rand_int_range(random, 0, 3) * SECONDS_IN_DAY;
    return report;
}

static void add_random_version(Archive *archive, GRand *random, FileVersion *version) {
    g_autoptr(GPtrArray) reports = report_list_new();
    for (int left = g_rand_int_range(random, 0, 3); left > 0; left--)
        g_ptr_array_add(reports, random_report(random, version->path));
    version->state = reports->len ? FILE_READ : FILE_DELETED;
    FOR_EACH_PTR (Report, report, reports)
        report->alone = reports->len == 1;
    archive_append(archive, archive_make_version(archive, version, reports));
}

static Archive *random_archive(GRand *random) {
    static const char *const paths[] = {"x/a.md", "x/b.json", "x/c.json", "y/c.json"};
    Archive *archive = archive_new();
    for (int order = 0; order > -3; order--) {
        const Revision *revision =
            archive_add_revision(archive, (Revision){order, .subject = "Profile"});
        for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
            if (g_rand_double(random) < 0.4)
                add_random_version(archive, random, &(FileVersion){revision, paths[i]});
    }
    return archive;
}

static void describe_series(GPtrArray *lines, const GPtrArray *versions) {
    g_autoptr(GPtrArray) jobs = versions_replay(versions);
    jobs_merge(jobs);
    g_autoptr(GArray) all = series_find(jobs);
    FOR_EACH (const SeriesJobs, series, all) {
        GString *line = g_string_new(series->matched_by);
        FOR_EACH_PTR (const Job, job, series->jobs)
            g_string_append_printf(line, ", %s %s %x %d..%d %d %u", job->report->path, job->setup,
                                   job->job_hash, job->added, job->removed, job->is_merged,
                                   job->report->warnings->len);
        g_ptr_array_add(lines, g_string_free(line, FALSE));
    }
}

static gint by_text(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *describe(const GPtrArray *lists) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_PTR (const GPtrArray, versions, lists)
        describe_series(lines, versions);
    g_ptr_array_sort(lines, by_text);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static void islands_change_no_series(void) {
    enum { TRIES = 6000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int were_split = 0;
    for (int i = 0; i < TRIES; i++) {
        g_autoptr(Archive) archive = random_archive(random);
        g_autoptr(GPtrArray) versions = archive_oldest_first(archive);
        g_autoptr(GPtrArray) islands = archive_islands(archive, versions);
        g_autoptr(GPtrArray) whole = g_ptr_array_new();
        g_ptr_array_add(whole, versions);
        g_autofree char *apart = describe(islands);
        g_autofree char *together = describe(whole);
        g_assert_cmpstr(apart, ==, together);
        were_split += islands->len > 1;
    }
    g_assert_cmpint(were_split, >, TRIES / 2);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(islands_change_no_series);
    return g_test_run();
}
