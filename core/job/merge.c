#include "core/job/merge.h"

#include "core/base/groups.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/tally.h"
#include "core/job/configuration.h"
#include "core/job/device.h"
#include "core/job/restated.h"
#include "core/report/path_name.h"
#include "core/report/property.h"

// A job is tried against so many others that have its id or its time.
enum { MOST_TRIED = 64 };

static void add_sources(GPtrArray *sources, const Report *report) {
    if (!report->parts)
        g_ptr_array_add(sources, (Report *)report);
    for (guint i = 0; report->parts && i < report->parts->len; i++)
        add_sources(sources, report->parts->pdata[i]);
}

GPtrArray *report_sources(const Report *report) {
    GPtrArray *sources = g_ptr_array_new();
    add_sources(sources, report);
    return sources;
}

// A usable name beats none, and a stated one beats a file's. "otter_encoder" beats "otter".
static bool has_better_name(const Configuration *other, const Configuration *config) {
    if (!other->name || other->nameless != config->nameless)
        return other->name && !other->nameless;
    if (other->name_from_path != config->name_from_path)
        return config->name_from_path;
    // "decoder" is only the part that the other names in full.
    if (!config->name || (other->component && text_after(other->component, config->name)))
        return true;
    return (!config->component && !other->name_from_path &&
            strlen(other->name) > strlen(config->name) && strcasestr(other->name, config->name));
}

static bool says_more(const Report *other, const Report *merged, const Property *property) {
    if (!property_is_known(other, property))
        return false;
    if (property == property_named("name"))
        return has_better_name(&other->config, &merged->config);
    if (!property_is_known(merged, property))
        return true;
    if (property_is_inferred(other, property) != property_is_inferred(merged, property))
        return property_is_inferred(merged, property);
    // "qnn_dlc" says more than "qnn".
    return property == property_named("runtime") && runtimes_agree(other, merged) &&
           strlen(other->config.runtime) > strlen(merged->config.runtime);
}

static void take_companions(Report *merged, const Report *other, const Property *property) {
    if (property == property_named("name")) {
        merged->config.nameless = other->config.nameless;
        merged->config.name_from_root = other->config.name_from_root;
        merged->config.name_may_count = other->config.name_may_count;
    } else if (property == property_named("component")) {
        merged->config.only_component = other->config.only_component;
        merged->config.has_conditions = other->config.has_conditions;
    } else if (property == property_named("time")) {
        merged->statistic = other->statistic;
    } else if (property == property_named("completed")) {
        merged->completed_at = other->completed_at;
    }
}

Report *reports_join(const Report *exact, const Report *other) {
    Report *merged = report_derive(exact);
    g_ptr_array_add(merged->parts, report_ref(other));
    bool took_any = false;
    FOR_EACH_PROPERTY (property) {
        if (!says_more(other, merged, property))
            continue;
        took_any = true;
        property_copy(merged, other, property);
        take_companions(merged, other, property);
        report_set_origin(merged, report_origin(other, property));
    }
    merged->status = exact->status ? exact->status : other->status;
    merged->graph = exact->graph ? exact->graph : other->graph;
    merged->path_date = exact->path_date.seconds ? exact->path_date : other->path_date;
    merged->config.context_length = MAX(exact->config.context_length, other->config.context_length);
    merged->is_repeat |= other->is_repeat;
    if (merged->is_repeat) {
        merged->log = NULL;
    } else if (!exact->log) {
        merged->log = other->log;
        merged->position = other->position;
    }
    // A doubt about a value comes along with it.
    FOR_EACH (const Warning, warning, other->warnings)
        if (g_str_equal(warning->code, WARNING_CONFLICT) ||
            (took_any && g_str_equal(warning->code, WARNING_VALUE)))
            report_warn(merged, warning->code, "%s", warning->message);
    return merged;
}

// A report that is cut short or has no result is the least exact of all.
static int exactness(const Report *report) {
    bool has_result = known(report_timing(report).time.value) || report->status == STATUS_FAILED;
    return FORMATS[report->format].exactness + FORMAT_COUNT * (has_result + !report->incomplete);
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
    Quantity time = report_timing(summary).time;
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
        if (quantities_differ(a->stages[kind].time, b->stages[kind].time))
            return true;
    return placement_total(a->placement) && placement_total(b->placement) &&
           memcmp(&a->placement, &b->placement, sizeof a->placement) != 0;
}

static bool devices_fit(const Configuration *a, const Configuration *b) {
    return !a->device || !b->device || a->device_inferred || b->device_inferred ||
           devices_same(a->device, b->device);
}

// One exact format names a job in one way. Where it uses two, it means two rows.
static bool are_one_row(const Job *first, const Job *second) {
    const Report *a = first->report, *b = second->report;
    if (!jobs_coexist(first, second) || !devices_fit(&a->config, &b->config) ||
        (a->config.context_length && b->config.context_length &&
         a->config.context_length != b->config.context_length))
        return false;
    if (a->format != b->format || FORMATS[a->format].is_handmade || a->config.name_from_path ||
        b->config.name_from_path)
        return true;
    g_autofree char *a_key = configuration_key(&a->config);
    g_autofree char *b_key = configuration_key(&b->config);
    return g_str_equal(a_key, b_key);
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

static void merge_by_id(const GPtrArray *jobs) {
    // Few ids are shared, and hashes rule out the others without a look at their reports.
    g_auto(HashTally) tally = hash_tally_new(jobs->len);
    FOR_EACH_PTR (const Job, job, jobs)
        hash_tally_add(tally, job->job_hash);
    g_autoptr(Groups) shared = groups_new();
    FOR_EACH_PTR (Job, job, jobs)
        if (hash_tally_count(tally, job->job_hash) > 1 && job->report->job_id)
            groups_add(shared, job->report->job_id, job);
    parallel_for_each(shared->lists, share_by_jobs(shared->lists, jobs->len), merge_one_id, NULL);
}

// One names the other's file, or their stems differ by a suffix: otter.json and otter_raw.json.
static bool files_belong_together(const Report *summary, const Report *profile) {
    if (summary->profile_path) {
        g_autofree char *named = g_strdelimit(g_strdup(summary->profile_path), "\\", '/');
        if (text_same(path_base(named), path_base(profile->path)))
            return true;
    }
    g_autofree char *a = path_stem(summary->path);
    g_autofree char *b = path_stem(profile->path);
    const char *suffix = text_or(text_after(a, b), text_after(b, a));
    return suffix && !g_ascii_isalnum(*suffix);
}

// A name from a path may be a project's or a run's, so another name does not rule a profile out.
// But then only its very time, to three digits, shows that it is the summary's.
static bool names_fit(const Report *summary, const Report *profile) {
    static const double THREE_DIGITS = 0.005;
    const Configuration *a = &summary->config, *b = &profile->config;
    if (!a->name || !b->name || a->nameless || b->nameless)
        return true;
    g_autofree char *a_name = text_squash(a->name);
    g_autofree char *b_name = text_squash(b->name);
    if (strstr(a_name, b_name) || strstr(b_name, a_name))
        return true;
    Quantity time = report_timing(summary).time;
    Quantity exact = report_time_by(profile, MAX(summary->statistic, STATISTIC_BEST));
    return (a->name_from_path || b->name_from_path) && known(exact.value) &&
           time.rounding + exact.rounding <= time.value * THREE_DIGITS &&
           !quantities_differ(time, exact);
}

// What, beside their times, shows that two reports without a shared id are of one job.
typedef enum {
    BOND_COPY, // a row in the notes restates a summary that has the id
    BOND_FILE, // a summary and a profile whose files belong together
    BOND_NAME, // a summary and a profile whose names fit
} Bond;

static bool may_join(const Job *summary, const Job *profile, Bond bond) {
    const Report *a = summary->report, *b = profile->report;
    if ((a->job_id && b->job_id) || !jobs_coexist(summary, profile) || profile->merged_into ||
        !devices_fit(&a->config, &b->config) || !time_fits(a, b, bond == BOND_FILE))
        return false;
    if (bond == BOND_COPY)
        return summary->added >= profile->added && report_restates(a, b);
    return bond == BOND_FILE ? files_belong_together(a, b) : names_fit(a, b);
}

static double time_of(const Job *job) {
    return report_timing(job->report).time.value;
}

static gint by_time(gconstpointer a, gconstpointer b) {
    return compare_doubles(time_of(*(Job *const *)a), time_of(*(Job *const *)b));
}

static guint first_at_least(const GPtrArray *sorted, double time) {
    guint low = 0;
    for (guint high = sorted->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (time_of(sorted->pdata[middle]) < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The one profile that fits a summary, or NULL. Counts in `suitors` the summaries that fit each.
static Job *find_profile(const Job *summary, const GPtrArray *profiles, Bond bond,
                         GHashTable *suitors) {
    const Report *report = summary->report;
    Quantity time = report_timing(report).time;
    // Profiles are sorted by their best run, which a median or a mean exceeds.
    double least =
        report->statistic > STATISTIC_BEST ? time.value / 2 : time.value - time.rounding - 50;
    Job *found = NULL;
    guint count = 0;
    for (guint i = first_at_least(profiles, least), end = MIN(profiles->len, i + MOST_TRIED * 4);
         i < end && time_of(profiles->pdata[i]) <= time.value + time.rounding + 50; i++) {
        Job *profile = profiles->pdata[i];
        if (!may_join(summary, profile, bond))
            continue;
        found = profile;
        count++;
        key_map_count(suitors, GPOINTER_TO_SIZE(profile));
    }
    return count == 1 ? found : NULL;
}

// Maps each Job to the one that came after it, for the same setup in the same file.
static GHashTable *find_reruns(const GPtrArray *summaries, const GPtrArray *profiles) {
    GHashTable *reruns = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) latest = key_map_new(NULL);
    const GPtrArray *lists[] = {summaries, profiles};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        FOR_EACH_PTR (Job, job, lists[i]) {
            Job *earlier = key_map_get(latest, job->place_hash);
            if (earlier && !job->report->is_repeat)
                g_hash_table_insert(reruns, earlier, job);
            key_map_set(latest, job->place_hash, job);
        }
    return reruns;
}

static bool was_rerun_by(GHashTable *reruns, const Job *job, int revision) {
    const Job *rerun = g_hash_table_lookup(reruns, job);
    return rerun && rerun->added <= revision;
}

// The newest result of one file is no copy of an outdated one in another, though the times agree.
static bool are_equally_new(GHashTable *reruns, const Job *copy, const Job *original) {
    return was_rerun_by(reruns, copy, copy->added) == was_rerun_by(reruns, original, copy->added);
}

static void merge_by_time(const GPtrArray *jobs, Bond bond) {
    g_autoptr(GPtrArray) summaries = g_ptr_array_new();
    g_autoptr(GPtrArray) profiles = g_ptr_array_new();
    FOR_EACH_PTR (Job, job, jobs) {
        const FormatTraits *format = &FORMATS[job->format];
        if (job->merged_into || format->is_catalogue ||
            (bond == BOND_COPY && !format->is_handmade) || !known(time_of(job)))
            continue;
        if (bond != BOND_COPY)
            g_ptr_array_add(format->is_handmade ? summaries : profiles, job);
        else if (path_is_prose(job->report->inner_path) != (job->report->job_id != NULL))
            g_ptr_array_add(job->report->job_id ? profiles : summaries, job);
    }
    if (!summaries->len)
        return;
    g_autoptr(GHashTable) reruns = bond == BOND_COPY ? find_reruns(summaries, profiles) : NULL;
    g_ptr_array_sort(profiles, by_time);
    g_autoptr(GHashTable) suitors = key_map_new(NULL);
    g_autofree Job **found = g_new(Job *, summaries->len);
    for (guint i = 0; i < summaries->len; i++)
        found[i] = find_profile(summaries->pdata[i], profiles, bond, suitors);
    for (guint i = 0; i < summaries->len; i++)
        if (found[i] && key_map_number(suitors, GPOINTER_TO_SIZE(found[i])) == 1 &&
            (!reruns || are_equally_new(reruns, summaries->pdata[i], found[i])))
            join(found[i], summaries->pdata[i]);
}

void jobs_merge(const GPtrArray *jobs) {
    merge_by_id(jobs);
    for (Bond bond = BOND_COPY; bond <= BOND_NAME; bond++)
        merge_by_time(jobs, bond);
}

void reports_merge(GPtrArray *reports) {
    g_autoptr(GPtrArray) jobs = job_list_new();
    FOR_EACH_PTR (const Report, report, reports)
        g_ptr_array_add(jobs, job_new(report, 0, true));
    jobs_merge(jobs);
    g_ptr_array_set_size(reports, 0);
    FOR_EACH_PTR (const Job, job, jobs)
        if (!job->merged_into)
            g_ptr_array_add(reports, report_ref(job->report));
}
