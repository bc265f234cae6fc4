#include "core/compare/pairing.h"

#include "core/compare/seek.h"
#include "core/job/change.h"
#include "core/job/join.h"
#include "core/job/newest.h"
#include "core/job/series.h"
#include "core/report/path_name.h"
#include "core/report/property.h"

static const char ANOTHER_NAME[] = "the nearest job has another name";

// In `hubdiff old new`, "old" and "new" name no models. Such a name counts only if the other side
// has it too.
static GPtrArray *make_jobs(const Collection *side, const Collection *other, int added,
                            const Query *query) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_PTR (const Report, report, other->reports)
        g_hash_table_add(names, (char *)text_or(report->config.name, ""));
    GPtrArray *jobs = job_list_new();
    FOR_EACH_PTR (const Report, report, side->reports) {
        if (!query_accepts(query, report))
            continue;
        const Configuration *config = &report->config;
        Job *job = job_new(report, added,
                           !config->name_from_root || g_hash_table_contains(names, config->name));
        job->is_after = added == ONLY_IN_B;
        job->removed = job->is_after ? STILL_THERE : ONLY_IN_B;
        g_ptr_array_add(jobs, job);
    }
    return jobs;
}

// A row that takes on the time of its neighbour is still another row.
Key report_row_key(const Report *report) {
    const Configuration *config = &report->config;
    Key key = key_add_text(report_job_hash(report), path_base(report->inner_path));
    key = key_add_text(key_add_text(key, config->precision), config->component);
    return key_add_text(key, report_infers(report, PROPERTY_NAME) ? NULL : config->name);
}

// Maps each row that is only a part or a quote of a job to that job's Job.
static GHashTable *find_copies(const GPtrArray *jobs) {
    GHashTable *copies = key_map_new(NULL);
    FOR_EACH_PTR (const Job, job, jobs) {
        g_autoptr(GPtrArray) rows = job->is_merged ? report_sources(job->report) : NULL;
        if (rows && rows->len == 1)
            g_ptr_array_set_size(rows, 0);
        if (rows && job->report->details->quotes)
            g_ptr_array_extend(rows, job->report->details->quotes, NULL, NULL);
        for (guint i = 0; rows && i < rows->len; i++)
            key_map_set(copies, report_row_key(rows->pdata[i]), job);
    }
    return copies;
}

// A README's row quotes a job on one side, and stands alone on the other, where that job was
// rerun. It is no new job, but what is left of the old one. Takes such Jobs out of the list.
static void take_leftovers(GPtrArray *leftovers, GPtrArray *jobs, const GPtrArray *others,
                           const Collection *other_side) {
    g_autoptr(GHashTable) copies = find_copies(others);
    g_autoptr(GHashTable) quotes = key_map_new(NULL);
    FOR_EACH_PTR (const Report, quote, other_side->quotes)
        key_map_set(quotes, report_row_key(quote), quote);
    if (!g_hash_table_size(copies) && !g_hash_table_size(quotes))
        return;
    g_autoptr(GPtrArray) found = jobs_find_again(others, jobs);
    for (guint i = jobs->len; i-- > 0;) {
        Job *job = jobs->pdata[i];
        Key row = report_row_key(job->report);
        const Job *whole = job->report->job_id ? NULL : key_map_get(copies, row);
        if (found->pdata[i] || (!whole && !key_map_get(quotes, row)))
            continue;
        if (!whole) {
            g_ptr_array_remove_index(jobs, i);
            continue;
        }
        job->is_leftover = true;
        job->setup = whole->setup;
        job->added = ON_BOTH_SIDES;
        job->removed = ONLY_IN_B;
        g_ptr_array_add(leftovers, g_ptr_array_steal_index(jobs, i));
    }
}

static void mark_shared(const GPtrArray *a, const GPtrArray *b) {
    g_autoptr(GPtrArray) found = jobs_follow(a, b);
    for (guint i = 0; i < b->len; i++) {
        Job *before = found->pdata[i], *after = b->pdata[i];
        if (!before)
            continue;
        before->added = after->added = ON_BOTH_SIDES;
        if (!after->renamed_from)
            before->removed = STILL_THERE;
    }
}

// A job is compared with the one whose row it took, and with a leftover only for want of another.
static int precedence(const Job *job) {
    return job->is_replaced - job->is_leftover;
}

// The newest Measurement that one side has of each series.
static GArray *measure_side(const Collection *side, const GArray *all, bool is_after) {
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (const SeriesJobs, series, all) {
        GPtrArray *jobs = g_ptr_array_sized_new(1);
        int highest = G_MININT;
        FOR_EACH_PTR (const Job, job, series->jobs)
            highest = job->is_after == is_after ? MAX(highest, precedence(job)) : highest;
        FOR_EACH_PTR (Job, job, series->jobs)
            if (job->is_after == is_after && precedence(job) == highest)
                g_ptr_array_add(jobs, job);
        g_ptr_array_add(lists, jobs);
    }
    return newest_of_each(side, lists);
}

static bool has_changed(const SeriesJobs *series) {
    FOR_EACH_PTR (const Job, job, series->jobs)
        if (job->added != ON_BOTH_SIDES)
            return true;
    return false;
}

static Pair *add_pair(Pairing *pairing, const Measurement *a, const Measurement *b,
                      const char *matched_by) {
    Pair *pair = pair_of_measurements(a, b, pairing->threshold);
    // The spellings of one device are one configuration, but JSON tells that they differ.
    bool is_respelled = g_str_equal(matched_by, "configuration") &&
                        !text_same_plain(pair->a->config.device, pair->b->config.device);
    pair->matched_by = is_respelled ? "device_alias" : matched_by;
    g_ptr_array_add(pairing->pairs, pair);
    return pair;
}

static const Pair *pair_sides(Pairing *pairing, const SeriesJobs *series, const Measurement *a,
                              const Measurement *b) {
    if (has_changed(series)) {
        // A rerun without an id may happen to have the very same figures.
        Pair *pair = add_pair(pairing, a, b, series->matched_by);
        pair->is_rerun |= b->added != ON_BOTH_SIDES;
        return pair;
    }
    // The same jobs are on both sides, so both have the same newest. One side may know it
    // better, as a repository does beside a plain copy of it.
    const Measurement *surer = measurement_count(a) < measurement_count(b) ? a : b;
    bool alike = measurements_same(a, b);
    return add_pair(pairing, alike ? a : surer, alike ? b : surer, series->matched_by);
}

static void add_series(Pairing *pairing, const SeriesJobs *series, const Measurement *a,
                       const Measurement *b, const Query *query) {
    SeriesSides sides = {g_ptr_array_ref(series->jobs), measurement_copy(a), measurement_copy(b)};
    sides.a.job = a->job;
    sides.b.job = b->job;
    sides.is_filtered = !(a->report && query_accepts(query, a->report)) &&
                        !(b->report && query_accepts(query, b->report));
    if (!sides.is_filtered && a->report && b->report)
        sides.pair = pair_sides(pairing, series, a, b);
    g_array_append_val(pairing->series, sides);
}

static void pair_series(Pairing *pairing, const Query *a_query, const Query *b_query,
                        const Query *pair_query) {
    GPtrArray *before = make_jobs(pairing->a, pairing->b, ONLY_IN_A, a_query);
    GPtrArray *after = make_jobs(pairing->b, pairing->a, ONLY_IN_B, b_query);
    take_leftovers(pairing->jobs, before, after, pairing->b);
    take_leftovers(pairing->jobs, after, before, pairing->a);
    mark_shared(before, after);
    g_ptr_array_extend_and_steal(pairing->jobs, before);
    g_ptr_array_extend_and_steal(pairing->jobs, after);
    g_autoptr(GArray) all = series_find(pairing->jobs);
    g_autoptr(GArray) in_a = measure_side(pairing->a, all, false);
    g_autoptr(GArray) in_b = measure_side(pairing->b, all, true);
    for (guint i = 0; i < all->len; i++)
        add_series(pairing, &g_array_index(all, SeriesJobs, i),
                   &g_array_index(in_a, Measurement, i), &g_array_index(in_b, Measurement, i),
                   pair_query);
}

static void list_unpaired(const Pairing *pairing, bool of_a, GPtrArray *reports) {
    FOR_EACH (const SeriesSides, series, pairing->series) {
        const Report *report = of_a ? series->a.report : series->b.report;
        if (report && !series->pair && !series->is_filtered)
            g_ptr_array_add(reports, (Report *)report);
    }
}

// One report that continues no series of a set is compared with the job that is most like it.
static void pair_nearest(Pairing *pairing, bool seeker_is_a) {
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    list_unpaired(pairing, !seeker_is_a, others);
    seek_likest(pairing->seeker, others, (seeker_is_a ? pairing->b : pairing->a)->is_set,
                pairing->candidates);
    if (seek_assume_float(pairing->seeker, pairing->candidates))
        pairing->guess = "it states no precision, so float is assumed";
    if (pairing->candidates->len != 1)
        return;
    const Report *found = g_ptr_array_remove_index(pairing->candidates, 0);
    if (others->len > 1 && seek_is_guess(pairing->seeker, found))
        pairing->guess = ANOTHER_NAME;
    Measurement seeker = measurement_of(pairing->seeker);
    FOR_EACH (SeriesSides, series, pairing->series) {
        const Measurement *own = seeker_is_a ? &series->b : &series->a;
        if (own->report == found)
            series->pair = add_pair(pairing, seeker_is_a ? &seeker : own,
                                    seeker_is_a ? own : &seeker, "nearest");
        series->is_filtered |= !own->report;
    }
}

static void pair_seeker(Pairing *pairing, bool seeker_is_a, const Query *query) {
    pairing->seeker = (seeker_is_a ? pairing->a : pairing->b)->reports->pdata[0];
    pair_series(pairing, seeker_is_a ? NULL : query, seeker_is_a ? query : NULL, NULL);
    const Pair *pair = pairing->pairs->len ? pairing->pairs->pdata[0] : NULL;
    if (!pair)
        pair_nearest(pairing, seeker_is_a);
    else if (g_str_equal(pair->matched_by, "successor") && seek_is_guess(pair->a, pair->b))
        pairing->guess = ANOTHER_NAME;
}

static void pair_two_reports(Pairing *pairing, const Query *query) {
    Measurement a = measurement_of(pairing->a->reports->pdata[0]);
    Measurement b = measurement_of(pairing->b->reports->pdata[0]);
    if (query_accepts(query, a.report) || query_accepts(query, b.report))
        add_pair(pairing, &a, &b, "choice");
}

static void sides_clear(gpointer data) {
    SeriesSides *series = data;
    g_ptr_array_unref(series->jobs);
    measurement_clear(&series->a);
    measurement_clear(&series->b);
}

Pairing *pairing_new(const Collection *a, const Collection *b, const Query *query,
                     double threshold) {
    Pairing *pairing = g_new(Pairing, 1);
    *pairing = (Pairing){a,
                         b,
                         g_ptr_array_new_with_free_func((GDestroyNotify)pair_free),
                         g_ptr_array_new(),
                         g_ptr_array_new(),
                         job_list_new(),
                         ARRAY_OF(SeriesSides),
                         .candidates = g_ptr_array_new(),
                         .threshold = threshold};
    g_array_set_clear_func(pairing->series, sides_clear);
    if (collection_is_one_report(a) && collection_is_one_report(b))
        pair_two_reports(pairing, query);
    else if (collection_is_one_report(a) || collection_is_one_report(b))
        pair_seeker(pairing, collection_is_one_report(a), query);
    else
        pair_series(pairing, NULL, NULL, query);
    list_unpaired(pairing, true, pairing->only_a);
    list_unpaired(pairing, false, pairing->only_b);
    return pairing;
}

void pairing_free(Pairing *pairing) {
    g_ptr_array_unref(pairing->pairs);
    g_array_unref(pairing->series);
    g_ptr_array_unref(pairing->jobs);
    g_ptr_array_unref(pairing->only_a);
    g_ptr_array_unref(pairing->only_b);
    g_ptr_array_unref(pairing->candidates);
    g_free(pairing);
}

const Pair *pairing_single(const Pairing *pairing) {
    bool asked_about_one =
        collection_is_one_report(pairing->a) || collection_is_one_report(pairing->b);
    return asked_about_one && pairing->pairs->len == 1 ? pairing->pairs->pdata[0] : NULL;
}
