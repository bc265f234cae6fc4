#include "core/job/merge.h"

#include "core/base/groups.h"
#include "core/base/parallel.h"
#include "core/base/tally.h"
#include "core/job/by_time.h"
#include "core/job/configuration.h"
#include "core/job/join.h"
#include "core/job/likeness.h"
#include "core/job/quote.h"
#include "core/report/device.h"
#include "core/report/path_name.h"
#include "core/report/property.h"

// A job is tried against so many others that have its id or its time.
enum { MOST_TRIED = 64 };

// A report that is cut short or has no result is the least exact of all.
static int exactness(const Report *report) {
    bool has_result = known(report_timing(report).time.value) || report->status == STATUS_FAILED;
    return FORMATS[report->format].exactness +
           FORMAT_COUNT * (report->rank + RANK_EXACT * (has_result + !report->incomplete));
}

// Returns the Job that now stands for both.
static Job *join(Job *first, Job *second) {
    bool swaps = exactness(second->report) > exactness(first->report);
    Job *exact = swaps ? second : first, *other = swaps ? first : second;
    job_set_report(exact, reports_join(exact->report, other->report));
    other->merged_into = exact;
    if (other->added < exact->added) {
        exact->added = other->added;
        exact->commit = other->commit;
        exact->first_seen = other->first_seen;
    }
    exact->removed = MAX(exact->removed, other->removed);
    if (!exact->log)
        exact->position = other->position;
    exact->log = exact->report->log;
    // A script overwrites its file at each run, and a person the notes only now and then.
    if (other->slot && (!exact->slot || path_is_prose(exact->report->inner_path)))
        exact->slot = other->slot;
    return exact;
}

// A figure of no stated statistic may be any of them. People and hubdiff also differ on whether
// the warm-up counts, which moves a median little and a mean much. That much leeway, and a pass for
// a statistic that the other lacks, are only for reports that an id or a file's name ties together.
static bool time_fits(const Report *summary, const Report *exact, bool are_tied) {
    static const double LEEWAY[STATISTIC_COUNT] = {0, 0, 0.02, 0.5};
    Quantity time = report_typed_time(summary);
    bool compared = false;
    for (Statistic statistic = STATISTIC_BEST; statistic < STATISTIC_COUNT; statistic++) {
        Quantity other = report_time_by(exact, statistic);
        if ((summary->statistic && summary->statistic != statistic) || !known(other.value))
            continue;
        other.rounding +=
            other.value *
            LEEWAY[summary->statistic && are_tied ? statistic : MIN(statistic, STATISTIC_MEDIAN)];
        if (!quantities_differ(time, other))
            return true;
        compared = true;
    }
    return !compared && are_tied;
}

static bool figures_conflict(const Report *a, const Report *b) {
    bool one_failed = (a->status == STATUS_FAILED && b->status == STATUS_PASSED) ||
                      (a->status == STATUS_PASSED && b->status == STATUS_FAILED);
    if (one_failed || (!time_fits(a, b, true) && !time_fits(b, a, true)))
        return true;
    // People put other measures of memory and load under the same names.
    if (FORMATS[a->format].is_handmade || FORMATS[b->format].is_handmade)
        return false;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        if (quantities_differ(report_stage(a, kind)->time, report_stage(b, kind)->time))
            return true;
    return placement_total(a->placement) && placement_total(b->placement) &&
           memcmp(&a->placement, &b->placement, sizeof a->placement) != 0;
}

// A report that names no device is of the one that ran the job, and not of one that borrows it.
static bool devices_fit(const Report *a, const Report *b) {
    if (a->measured_on || b->measured_on)
        return devices_same(a->config.device, b->config.device);
    return MIN(report_rank(a, PROPERTY_DEVICE), report_rank(b, PROPERTY_DEVICE)) <= RANK_INFERRED ||
           devices_same(a->config.device, b->config.device);
}

// One exact format names a job in one way. Where it uses two, it means two rows.
static bool are_one_row(const Job *first, const Job *second) {
    const Report *a = first->report, *b = second->report;
    if (FORMATS[a->format].is_catalogue && a->format == b->format && first->setup != second->setup)
        return false;
    if (!jobs_coexist(first, second) || !devices_fit(a, b) ||
        (a->config.context_length && b->config.context_length &&
         a->config.context_length != b->config.context_length))
        return false;
    if (a->format != b->format || FORMATS[a->format].is_handmade ||
        report_infers(a, PROPERTY_NAME) || report_infers(b, PROPERTY_NAME))
        return true;
    return configurations_same(&a->config, &b->config);
}

static void warn_of_conflict(Job *job, const Report *other) {
    if (report_warning(job->report, WARNING_CONFLICT))
        return;
    Report *warned = report_derive(job->report);
    report_warn(warned, WARNING_CONFLICT, "%s gives other figures for this job (%s)", other->path,
                other->status == STATUS_FAILED ? "failed"
                                               : format_timing(report_timing(other)).text);
    job_set_report(job, warned);
}

static void merge_one_id(gpointer group, gpointer unused) {
    (void)unused;
    GPtrArray *jobs = group;
    guint rows = 0; // the jobs that stand so far are moved to the front
    FOR_EACH_PTR (Job, job, jobs) {
        Job *conflicting = NULL;
        guint row = rows - MIN(rows, MOST_TRIED);
        for (; row < rows; row++) {
            Job *other = jobs->pdata[row];
            if (!are_one_row(other, job))
                continue;
            if (!figures_conflict(other->report, job->report))
                break;
            conflicting = other;
        }
        if (row < rows) {
            jobs->pdata[row] = join(jobs->pdata[row], job);
            continue;
        }
        if (conflicting) {
            warn_of_conflict(job, conflicting->report);
            warn_of_conflict(conflicting, job->report);
        }
        jobs->pdata[rows++] = job;
    }
}

// Equal for jobs that an id may bring together. Among scorecards alone that takes one setup too,
// since they list a job under several devices.
static guint hash_row(const Job *job, bool of_scorecards) {
    return job->job_hash ^ (of_scorecards ? g_direct_hash(job->setup) : 0);
}

static void merge_by_id(const GPtrArray *jobs) {
    bool of_scorecards = true;
    FOR_EACH_PTR (const Job, job, jobs)
        of_scorecards &= FORMATS[job->format].is_catalogue;
    // Few ids are shared, and hashes rule out the others without a look at their reports.
    g_auto(HashTally) tally = hash_tally_new(jobs->len);
    FOR_EACH_PTR (const Job, job, jobs)
        hash_tally_add(tally, hash_row(job, of_scorecards));
    g_autoptr(Groups) shared = groups_new();
    FOR_EACH_PTR (Job, job, jobs)
        if (hash_tally_count(tally, hash_row(job, of_scorecards)) > 1 && job->report->job_id &&
            !job->report->only_quotes)
            groups_add(shared, job->report->job_id, job);
    parallel_for_each(shared->lists, share_by_jobs(shared->lists, jobs->len), merge_one_id, NULL);
}

// One names the other's file, or their stems differ by a suffix: otter.json and otter_raw.json.
static bool files_belong_together(const Report *summary, const Report *profile) {
    if (summary->details->profile_path) {
        g_autofree char *named = g_strdelimit(g_strdup(summary->details->profile_path), "\\", '/');
        if (text_same(path_base(named), path_base(profile->path)))
            return true;
    }
    g_autofree char *a = path_stem(summary->path);
    g_autofree char *b = path_stem(profile->path);
    const char *suffix = text_or(text_after(a, b), text_after(b, a));
    return suffix && !g_ascii_isalnum(*suffix);
}

// What, beside their times, shows that a summary is of a job that it shares no id with.
static bool is_in_its_file(const Report *summary, const Report *other) {
    return !FORMATS[other->format].is_handmade && files_belong_together(summary, other) &&
           time_fits(summary, other, true);
}

// A document's row without an id is a quote, and adds nothing to a job.
static bool may_describe(const Report *summary, const Report *other) {
    return !report_may_quote(summary) && time_fits(summary, other, false);
}

static bool has_its_very_time(const Report *summary, const Report *other) {
    return !FORMATS[other->format].is_handmade && may_describe(summary, other) &&
           report_typed_time(summary).rounding <= 0.5 &&
           fabs(report_timing(summary).time.value -
                report_time_by(other, MAX(summary->statistic, STATISTIC_BEST)).value) <= 0.5;
}

static bool has_its_name(const Report *summary, const Report *other) {
    const Configuration *a = &summary->config, *b = &other->config;
    return may_describe(summary, other) &&
           (a->nameless || b->nameless || names_alike(a->name, b->name));
}

// From sure to likely.
typedef bool (*Bond)(const Report *summary, const Report *other);
static const Bond BONDS[] = {is_in_its_file, has_its_very_time, has_its_name};

static bool may_join(const Job *summary, const Job *other, Bond bond) {
    const Report *a = summary->report, *b = other->report;
    bool is_same_file = g_str_equal(a->path, b->path);
    return !(a->job_id && b->job_id) && jobs_coexist(summary, other) && !other->merged_into &&
           !(is_same_file && FORMATS[b->format].is_handmade) && devices_fit(a, b) && bond(a, b);
}

// The one job that fits a summary, or NULL. Counts in `claims` the summaries that fit each.
static Job *find_only_fit(const Job *summary, const GArray *others, Bond bond, GHashTable *claims) {
    enum { COARSEST_ROUNDING = 50 };
    Quantity time = report_typed_time(summary->report);
    // The others are sorted by their best run, which a median or a mean exceeds.
    double reach = time.rounding + COARSEST_ROUNDING;
    double least =
        summary->report->statistic > STATISTIC_BEST ? time.value / 2 : time.value - reach;
    Job *found = NULL;
    guint count = 0;
    TimeSpan span = by_time_span(others, least, time.value + reach);
    for (const TimedJob *other = span.first; other < span.end; other++)
        if (may_join(summary, other->job, bond)) {
            found = other->job;
            count++;
            key_map_count(claims, GPOINTER_TO_SIZE(found));
        }
    return count == 1 ? found : NULL;
}

// A summary joins a profile, or a data file's record with an id, if each is the other's only fit.
static void merge_by_time(const GPtrArray *jobs, Bond bond) {
    g_autoptr(GPtrArray) summaries = g_ptr_array_new();
    g_autoptr(GArray) others = ARRAY_OF(TimedJob);
    FOR_EACH_PTR (Job, job, jobs) {
        const Report *report = job->report;
        if (job->merged_into || FORMATS[job->format].is_catalogue || report->only_quotes ||
            !known(report_timing(report).time.value))
            continue;
        if (FORMATS[job->format].is_handmade)
            g_ptr_array_add(summaries, job);
        if (!FORMATS[job->format].is_handmade ||
            (bond == has_its_name && report->job_id && report->rank >= RANK_DATA))
            ARRAY_ADD(others, TimedJob, report_timing(report).time.value, job);
    }
    if (!summaries->len || !others->len)
        return;
    by_time_sort(others);
    g_autoptr(GHashTable) claims = key_map_new(NULL);
    g_autofree Job **found = g_new(Job *, summaries->len);
    for (guint i = 0; i < summaries->len; i++)
        found[i] = find_only_fit(summaries->pdata[i], others, bond, claims);
    for (guint i = 0; i < summaries->len; i++)
        if (found[i] && key_map_number(claims, GPOINTER_TO_SIZE(found[i])) == 1 &&
            !found[i]->merged_into && !((Job *)summaries->pdata[i])->merged_into)
            join(found[i], summaries->pdata[i]);
}

// Ids bring together all that can be, if every job has one.
static bool all_have_ids(const GPtrArray *jobs) {
    FOR_EACH_PTR (const Job, job, jobs)
        if (!FORMATS[job->format].is_catalogue && !job->report->job_id)
            return false;
    return true;
}

void jobs_merge(const GPtrArray *jobs) {
    merge_by_id(jobs);
    for (size_t i = 0; i < G_N_ELEMENTS(BONDS) && !all_have_ids(jobs); i++)
        merge_by_time(jobs, BONDS[i]);
    jobs_find_quotes(jobs);
}

static void note_stale(Collection *collection, const Report *row) {
    g_autofree char *message =
        g_strdup_printf("%s:%u says %s, and no job does", row->path, row->line,
                        format_time_in_full(report_typed_time(row)).text);
    bool is_first = true;
    FOR_EACH (const Problem, problem, collection->problems)
        is_first &= !g_str_has_suffix(problem->message, "and no job does");
    problems_add(is_first ? collection->problems : collection->left_out,
                 is_first ? PROBLEM_NOTE : PROBLEM_HINT, row->path, message);
}

static void take_quote(Collection *collection, const Job *quote) {
    Job *quoted = (Job *)quote->merged_into;
    g_ptr_array_add(collection->quotes, report_ref(quote->report));
    if (quoted == quote) {
        if (!quote->report->only_quotes)
            note_stale(collection, quote->report);
        return;
    }
    if (!quoted->report->details->quotes) {
        job_set_report(quoted, report_derive(quoted->report));
        quoted->report->details->quotes = report_list_new();
    }
    g_ptr_array_add(quoted->report->details->quotes, report_ref(quote->report));
}

// A row that only names a job is no problem if another file has that job's result.
static void drop_solved_problems(Collection *collection) {
    GArray *problems = collection->problems;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; problems->len && i < collection->reports->len; i++) {
        const Report *report = collection->reports->pdata[i];
        if (report->job_id && known(report_timing(report).time.value))
            g_hash_table_add(ids, (char *)report->job_id);
    }
    for (guint i = problems->len; i-- > 0;)
        if (g_hash_table_contains(ids, g_array_index(problems, Problem, i).job_id))
            g_array_remove_index(problems, i);
}

void collection_merge(Collection *collection) {
    g_autoptr(GPtrArray) jobs = job_list_new();
    FOR_EACH_PTR (const Report, report, collection->reports)
        g_ptr_array_add(jobs, job_new(report, 0, true));
    jobs_merge(jobs);
    FOR_EACH_PTR (const Job, job, jobs)
        if (job->is_quote)
            take_quote(collection, job);
    g_ptr_array_set_size(collection->reports, 0);
    FOR_EACH_PTR (const Job, job, jobs)
        if (!job->merged_into)
            g_ptr_array_add(collection->reports, report_ref(job->report));
    drop_solved_problems(collection);
}
