#include "core/job/quote.h"

#include "core/base/numbers.h"
#include "core/job/by_time.h"
#include "core/job/likeness.h"
#include "core/read/naming.h"
#include "core/report/device.h"
#include "core/report/path_name.h"
#include "core/report/property.h"
#include "core/report/runtime.h"

// A row, and the job that it may quote.
typedef struct {
    Job *row, *job;
    bool is_sure; // without the rest of its table
} Match;

typedef struct {
    guint rows, matched;
} Tally;

static guint count_facts(const Report *report) {
    guint count = report->fields->len;
    FOR_EACH_PROPERTY (property)
        count += report_rank(report, property) > RANK_INFERRED;
    return count;
}

// Of two rows with one time, the job is the finer, the earlier, the one that states more, or the
// one that is further from the front page.
static int compare_standing(const Job *first, const Job *second) {
    const Report *a = first->report, *b = second->report;
    int order = report_may_quote(b) - report_may_quote(a);
    order = order ? order
                  : compare_doubles(report_typed_time(b).rounding, report_typed_time(a).rounding);
    order = order ? order : compare_doubles(second->added, first->added);
    order = order ? order : compare_doubles(count_facts(a), count_facts(b));
    order = order ? order : !strcasestr(a->path, "readme") - !strcasestr(b->path, "readme");
    order = order ? order : strcmp(b->path, a->path);
    return order ? order : compare_doubles(b->line, a->line);
}

static bool are_other_days(Instant a, Instant b) {
    return a.seconds && b.seconds && a.seconds / SECONDS_IN_DAY != b.seconds / SECONDS_IN_DAY;
}

// The same for run1.md and run2.md, and for results.md and results_2026-01-10.md.
static char *file_without_run(const Report *report) {
    g_autofree char *undated = path_without_dates(report->path);
    g_autofree char *path = g_strdelimit(path_without_counters(undated), "#", ' ');
    return text_squash(path);
}

// The rows of one table, and of two files of one series, are runs that took as long.
static bool are_two_runs(const Report *row, const Report *job) {
    if (are_other_days(row->completed_at, job->completed_at) ||
        are_other_days(row->details->path_date, job->details->path_date))
        return true;
    if (g_str_equal(row->path, job->path))
        return row->table == job->table;
    g_autofree char *a = file_without_run(row);
    g_autofree char *b = file_without_run(job);
    return g_str_equal(a, b);
}

// A document may put words around a device's name.
static const char *hardware_of(const Report *report) {
    const char *device = report->config.device;
    return device_hardware(text_or(device_find(device) ? NULL : device_in_text(device), device));
}

static bool may_quote(const Job *row, const Job *job) {
    const Report *a = row->report, *b = job->report;
    return jobs_coexist(row, job) && (a->only_quotes || compare_standing(job, row) > 0) &&
           (!a->config.device || !b->config.device ||
            text_same_plain(hardware_of(a), hardware_of(b))) &&
           !are_two_runs(a, b);
}

static bool shares_name(const Report *row, const Report *job) {
    return !row->config.nameless && !job->config.nameless &&
           names_share_word(row->config.name, job->config.name);
}

static bool state_alike(const char *a, const char *b) {
    return !a || !b || text_same(a, b);
}

// Two words for one precision, or for one runtime, may differ, so these only choose among jobs.
static bool are_built_alike(const Report *row, const Report *job) {
    return state_alike(precision_name(row->config.precision),
                       precision_name(job->config.precision)) &&
           state_alike(row->config.runtime, job->config.runtime);
}

bool quote_resembles(const Report *row, const Report *job) {
    return are_built_alike(row, job) &&
           (row->config.nameless || job->config.nameless || shares_name(row, job));
}

static int fitness(const Report *row, const Report *job) {
    return (row->job_id && text_same(row->job_id, job->job_id)) * 4 + shares_name(row, job) * 2 +
           are_built_alike(row, job);
}

// A figure of one or two digits may agree by chance. So may any, with one of a catalogue's many.
static bool is_sure(const Report *row, const Report *job) {
    enum { STEPS_IN_THREE_DIGITS = 200 };
    Quantity time = report_typed_time(row);
    bool is_telling =
        time.value >= time.rounding * STEPS_IN_THREE_DIGITS && !FORMATS[job->format].is_catalogue;
    return is_telling || (shares_name(row, job) && are_built_alike(row, job));
}

// The name that its file states, or NULL.
static const char *stated_name(const Report *report) {
    return report->config.nameless || report_infers(report, PROPERTY_NAME) ? NULL
                                                                           : report->config.name;
}

// The stated names of the jobs that are no quotes.
static GHashTable *list_models(const GPtrArray *jobs) {
    GHashTable *models = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_PTR (const Job, job, jobs)
        if (!report_may_quote(job->report) && stated_name(job->report))
            g_hash_table_add(models, (char *)job->report->config.name);
    return models;
}

// A document may call a model anything but another model's name.
static bool names_other_model(const Report *row, const Report *job, GHashTable *models) {
    return stated_name(row) && g_hash_table_contains(models, row->config.name) &&
           stated_name(job) && !shares_name(row, job);
}

static Match find_match(Job *row, const GArray *times, GHashTable *models) {
    Quantity time = report_typed_time(row->report);
    double reach = time.rounding * (1 + 1e-6);
    Job *best = NULL;
    TimeSpan span = by_time_span(times, time.value - reach, time.value + reach);
    for (const TimedJob *other = span.first; other < span.end; other++) {
        Job *job = other->job;
        if (!may_quote(row, job) || names_other_model(row->report, job->report, models))
            continue;
        int order =
            best ? fitness(row->report, job->report) - fitness(row->report, best->report) : 1;
        if ((order ? order : compare_standing(job, best)) > 0)
            best = job;
    }
    return (Match){row, best, best && is_sure(row->report, best->report)};
}

// A row may quote the best run, the median or the mean.
static GArray *list_times(const GPtrArray *jobs) {
    GArray *times = ARRAY_OF(TimedJob);
    FOR_EACH_PTR (Job, job, jobs)
        for (Statistic statistic = STATISTIC_BEST; statistic < STATISTIC_COUNT; statistic++) {
            double time = report_time_by(job->report, statistic).value;
            if (known(time) && !job->merged_into && !job->report->only_quotes)
                ARRAY_ADD(times, TimedJob, time, job);
        }
    by_time_sort(times);
    return times;
}

// In a history, the rows that came together stand for their table.
static Tally *tally_of(GHashTable *places, GArray *tallies, const Job *row) {
    const Field *section = report_field(row->report, SECTION_FIELD);
    Key key = key_add_text(key_add_text(row->report->table, row->report->path),
                           section ? section->value : NULL);
    return key_map_element(places, tallies, key_add_number(key, row->added));
}

static bool are_of_one_table(const GPtrArray *jobs) {
    const Report *first = ((const Job *)jobs->pdata[0])->report;
    FOR_EACH_PTR (const Job, job, jobs)
        if (job->report->table != first->table ||
            !g_str_equal(job->report->inner_path, first->inner_path))
            return false;
    return true;
}

// It has rows that may be quotes, and something else for them to quote.
static bool may_hold_quotes(const GPtrArray *jobs) {
    bool has_rows = false;
    FOR_EACH_PTR (const Job, job, jobs) {
        has_rows |= FORMATS[job->format].is_handmade && report_may_quote(job->report);
        if (!FORMATS[job->format].is_catalogue && job->report->only_quotes)
            return true;
    }
    return has_rows && !are_of_one_table(jobs);
}

void jobs_find_quotes(const GPtrArray *jobs) {
    if (!may_hold_quotes(jobs))
        return;
    g_autoptr(GArray) times = list_times(jobs);
    g_autoptr(GHashTable) models = list_models(jobs);
    g_autoptr(GArray) matches = ARRAY_OF(Match);
    g_autoptr(GArray) tallies = ARRAY_OF(Tally);
    g_autoptr(GHashTable) places = key_map_new(NULL);
    FOR_EACH_PTR (Job, row, jobs) {
        bool is_timed = known(report_timing(row->report).time.value);
        if (row->merged_into || !report_may_quote(row->report) ||
            !(is_timed || row->report->only_quotes))
            continue;
        Match match = is_timed ? find_match(row, times, models) : (Match){row};
        g_array_append_val(matches, match);
        Tally *tally = tally_of(places, tallies, row);
        tally->rows++;
        tally->matched += match.job != NULL;
    }
    FOR_EACH (const Match, match, matches) {
        const Tally *tally = tally_of(places, tallies, match->row);
        bool is_among_quotes = tally->matched > 1 && tally->matched * 2 > tally->rows;
        match->row->is_quote = match->is_sure || is_among_quotes || match->row->report->only_quotes;
        if (match->row->is_quote)
            match->row->merged_into = match->job ? match->job : match->row;
    }
    // A quote of a quote is one of its job, or as stale as it is.
    FOR_EACH (const Match, match, matches)
        for (const Job *job = match->row->merged_into; job && job->is_quote && job != match->row;
             job = match->row->merged_into)
            match->row->merged_into = job->merged_into == job ? match->row : job->merged_into;
}
