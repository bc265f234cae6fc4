#include "core/compare/pairing.h"

#include "core/compare/nearest.h"
#include "core/job/change.h"
#include "core/job/merge.h"
#include "core/job/newest.h"
#include "core/job/series.h"

// The revisions of a diff. Jobs that both sides have count as older than those of one side.
enum { ON_BOTH_SIDES, ONLY_IN_A, ONLY_IN_B };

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

static Key sighting_key(const Report *report) {
    return key_add_text(report_job_hash(report), report->inner_path);
}

// A README row was merged with a summary on one side, and stands alone on the other since the
// summary was overwritten. That row is not a new job.
static void mark_leftovers(const GPtrArray *jobs, const GPtrArray *others) {
    g_autoptr(GHashTable) merged = key_map_new(NULL);
    FOR_EACH_PTR (const Job, other, others) {
        g_autoptr(GPtrArray) sources = other->is_merged ? report_sources(other->report) : NULL;
        for (guint i = 0; sources && i < sources->len; i++)
            key_map_set(merged, sighting_key(sources->pdata[i]), sources->pdata[i]);
    }
    if (!g_hash_table_size(merged))
        return;
    FOR_EACH_PTR (Job, job, jobs) {
        const Report *source = key_map_get(merged, sighting_key(job->report));
        if (source && !job->is_merged && reports_same_job(source, job->report))
            job->added = ON_BOTH_SIDES;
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
    mark_leftovers(a, b);
    mark_leftovers(b, a);
}

// The newest Measurement that one side has of each series.
static GArray *measure_side(const Collection *side, const GArray *all, bool is_after) {
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (const SeriesJobs, series, all) {
        GPtrArray *jobs = g_ptr_array_sized_new(1);
        // A job is compared with the one whose row it took, so that side's other jobs are left out.
        bool has_replaced = false;
        FOR_EACH_PTR (const Job, job, series->jobs)
            has_replaced |= job->is_after == is_after && job->is_replaced;
        FOR_EACH_PTR (Job, job, series->jobs)
            if (job->is_after == is_after && job->is_replaced == has_replaced)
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
    pair->matched_by = matched_by;
    g_ptr_array_add(pairing->pairs, pair);
    return pair;
}

static void add_series(Pairing *pairing, const SeriesJobs *series, const Measurement *a,
                       const Measurement *b) {
    if (!a->report || !b->report) {
        ARRAY_ADD(pairing->unpaired[!a->report], Unpaired, measurement_copy(a->report ? a : b),
                  series->ambiguous, series->may_replace);
    } else if (has_changed(series)) {
        // A rerun without an id may happen to have the very same figures.
        add_pair(pairing, a, b, series->matched_by)->is_rerun |= b->added != ON_BOTH_SIDES;
    } else {
        // The same jobs are on both sides, so both have the same newest. One side may know it
        // better, as a repository does beside a plain copy of it.
        const Measurement *surer = measurement_count(a) < measurement_count(b) ? a : b;
        bool alike = measurements_same(a, b);
        add_pair(pairing, alike ? a : surer, alike ? b : surer, series->matched_by);
    }
}

static void pair_series(Pairing *pairing, const Query *a_query, const Query *b_query,
                        const Query *pair_query) {
    g_autoptr(GPtrArray) jobs = make_jobs(pairing->a, pairing->b, ONLY_IN_A, a_query);
    GPtrArray *after = make_jobs(pairing->b, pairing->a, ONLY_IN_B, b_query);
    mark_shared(jobs, after);
    g_ptr_array_extend_and_steal(jobs, after);
    g_autoptr(GArray) all = series_find(jobs);
    g_autoptr(GArray) in_a = measure_side(pairing->a, all, false);
    g_autoptr(GArray) in_b = measure_side(pairing->b, all, true);
    for (guint i = 0; i < all->len; i++) {
        const Measurement *a = &g_array_index(in_a, Measurement, i),
                          *b = &g_array_index(in_b, Measurement, i);
        if ((a->report && query_accepts(pair_query, a->report)) ||
            (b->report && query_accepts(pair_query, b->report)))
            add_series(pairing, &g_array_index(all, SeriesJobs, i), a, b);
    }
}

static void list_reports(GPtrArray *reports, const GArray *unpaired) {
    FOR_EACH (const Unpaired, one, unpaired)
        g_ptr_array_add(reports, (Report *)one->measurement.report);
}

// One report that continues no series of a set is compared with the job that is most like it.
static void pair_nearest(Pairing *pairing, bool seeker_is_a) {
    GArray *many = pairing->unpaired[seeker_is_a];
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    list_reports(others, many);
    nearest_find(pairing->seeker, others, (seeker_is_a ? pairing->b : pairing->a)->is_set,
                 pairing->candidates);
    if (nearest_assume_float(pairing->seeker, pairing->candidates))
        pairing->guess = "it states no precision, so float is assumed";
    guint index = 0;
    if (pairing->candidates->len != 1 ||
        !g_ptr_array_find(others, g_ptr_array_remove_index(pairing->candidates, 0), &index))
        return;
    const Measurement *found = &g_array_index(many, Unpaired, index).measurement;
    Measurement seeker = measurement_of(pairing->seeker);
    if (many->len > 1 && nearest_is_guess(seeker.report, found->report))
        pairing->guess = "the nearest job has another name";
    add_pair(pairing, seeker_is_a ? &seeker : found, seeker_is_a ? found : &seeker, "nearest");
    g_array_remove_index(many, index);
    g_array_set_size(pairing->unpaired[!seeker_is_a], 0);
}

static void pair_seeker(Pairing *pairing, bool seeker_is_a, const Query *query) {
    pairing->seeker = (seeker_is_a ? pairing->a : pairing->b)->reports->pdata[0];
    pair_series(pairing, seeker_is_a ? NULL : query, seeker_is_a ? query : NULL, NULL);
    if (!pairing->pairs->len)
        pair_nearest(pairing, seeker_is_a);
}

static void pair_two_reports(Pairing *pairing, const Query *query) {
    Measurement a = measurement_of(pairing->a->reports->pdata[0]);
    Measurement b = measurement_of(pairing->b->reports->pdata[0]);
    if (query_accepts(query, a.report) || query_accepts(query, b.report))
        add_pair(pairing, &a, &b, "choice");
}

static void unpaired_clear(gpointer unpaired) {
    measurement_clear(&((Unpaired *)unpaired)->measurement);
}

Pairing *pairing_new(const Collection *a, const Collection *b, const Query *query,
                     double threshold) {
    Pairing *pairing = g_new(Pairing, 1);
    *pairing = (Pairing){a,
                         b,
                         g_ptr_array_new_with_free_func((GDestroyNotify)pair_free),
                         {ARRAY_OF(Unpaired), ARRAY_OF(Unpaired)},
                         g_ptr_array_new(),
                         g_ptr_array_new(),
                         .candidates = g_ptr_array_new(),
                         .threshold = threshold};
    g_array_set_clear_func(pairing->unpaired[0], unpaired_clear);
    g_array_set_clear_func(pairing->unpaired[1], unpaired_clear);
    if (collection_is_one_report(a) && collection_is_one_report(b))
        pair_two_reports(pairing, query);
    else if (collection_is_one_report(a) || collection_is_one_report(b))
        pair_seeker(pairing, collection_is_one_report(a), query);
    else
        pair_series(pairing, NULL, NULL, query);
    list_reports(pairing->only_a, pairing->unpaired[0]);
    list_reports(pairing->only_b, pairing->unpaired[1]);
    return pairing;
}

void pairing_free(Pairing *pairing) {
    g_ptr_array_unref(pairing->pairs);
    g_array_unref(pairing->unpaired[0]);
    g_array_unref(pairing->unpaired[1]);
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
