#include "core/gate/arrivals.h"

#include "core/base/numbers.h"
#include "core/gate/check.h"
#include "core/job/nearest.h"
#include "core/job/order.h"

static void accept(const Arrivals *arrivals, guint first, const Measurement *before,
                   const Report *after) {
    const GPtrArray *of_a = arrivals->pairing->a->reports;
    Interval interval = {of_a->len ? ((const Report *)of_a->pdata[0])->revision : NULL,
                         after->revision};
    if (first < arrivals->ledger->entries->len)
        ledger_accept(arrivals->ledger, first,
                      acceptance_of_change(arrivals->acceptor, interval, before, after));
}

static bool any_timed(const Pairing *pairing) {
    FOR_EACH_PTR (const Pair, pair, pairing->pairs)
        if (known(pair->judgement.ratio))
            return true;
    return false;
}

// The very same job had failed in A, or was running, so the change did not break it. A budget still
// needs a time.
static bool is_old_failure(const Arrivals *arrivals, const Pair *pair) {
    Status status = pair->b->status;
    if (pair->is_rerun || pair->a->status != status || !status_is_failed_or_running(status))
        return false;
    g_autoptr(GArray) rules = ledger_rules_for(arrivals->ledger, pair->b);
    return !has_budget(rules) && any_timed(arrivals->pairing);
}

void arrivals_check_pair(const Arrivals *arrivals, const Pair *pair, const char *doubt) {
    Ledger *ledger = arrivals->ledger;
    guint first = ledger->entries->len;
    if (check_sound(ledger, &pair->after, " in B")) {
        check_budgets(ledger, &pair->after);
        guint changes = ledger->entries->len;
        check_change(ledger, pair);
        if (doubt)
            ledger_doubt(ledger, changes, pair->a, doubt);
    }
    if (is_old_failure(arrivals, pair))
        ledger_let_pass(ledger, first, "unchanged since A", NULL);
    else
        accept(arrivals, first, &pair->before, pair->b);
}

// `doubt` is NULL if it surely is the rerun. Returns whether it keeps the rules.
static bool check_against(const Arrivals *arrivals, const Measurement *before,
                          const Measurement *after, const char *doubt) {
    guint first = arrivals->ledger->entries->len;
    bool keeps_rules = before->has_obstacle || check_rerun(arrivals->ledger, before, after);
    if (doubt)
        ledger_doubt(arrivals->ledger, first, before->report, doubt);
    accept(arrivals, first, before, after->report);
    return keeps_rules;
}

static bool check_rival(const Arrivals *arrivals, const Measurement *rival,
                        const Measurement *arrival, const Job *partner) {
    const Report *a = rival->report, *b = arrival->report;
    bool is_rewritten = a->line == b->line && g_str_equal(a->inner_path, b->inner_path) &&
                        rival->job && rival->job->setup == arrival->job->setup;
    g_autofree char *advice =
        is_rewritten ? NULL : rival_advice(b, a, partner ? partner->report : NULL);
    return check_against(arrivals, rival, arrival, advice);
}

bool arrivals_check_rivals(const Arrivals *arrivals, const Measurement *arrival,
                           const Job *partner) {
    g_autoptr(GArray) rivals = rivals_find(arrivals->earlier, arrival->job, partner);
    FOR_EACH (const Measurement, rival, rivals)
        if (!check_rival(arrivals, rival, arrival, partner))
            break;
    return rivals->len > 0;
}

// It is dated before A's newest job, but stands at the end of their log, as after a mistyped year.
static bool is_last_in_its_log(const Job *job, const SeriesSides *series) {
    const Job *oldest = NULL, *newest = NULL;
    bool is_first = true, is_last = true;
    FOR_EACH_PTR (const Job, other, series->jobs) {
        if (!other->is_after || other == job || !job->log || g_strcmp0(other->log, job->log) != 0)
            continue;
        is_first &= other->report->position > job->report->position;
        is_last &= other->report->position < job->report->position;
        oldest = !oldest || jobs_order(other, oldest) < 0 ? other : oldest;
        newest = !newest || jobs_order(other, newest) > 0 ? other : newest;
    }
    return newest && (newest->report->position < oldest->report->position ? is_first : is_last);
}

// It came, but its series' newest job is still one that A has.
static void check_older(const Arrivals *arrivals, const SeriesSides *series, const Job *job) {
    Measurement measurement = measurement_of_job(job);
    const char *doubt = NULL;
    if (!job->replaced && !job_is_surely_before(job, series->b.job))
        doubt = "if it is older than that job, give both a date";
    else if (job->report->completed_at.seconds && is_last_in_its_log(job, series))
        doubt = "it stands after that job but is dated before it, so check its date";
    if (doubt)
        check_against(arrivals, &series->a, &measurement, doubt);
    else if (!job->replaced)
        ledger_note(arrivals->ledger, job->report,
                    "not judged, since it is older than A's newest job");
    arrivals->ledger->arrivals[doubt || job->replaced ? ARRIVAL_JUDGED : ARRIVAL_OLDER]++;
}

// A later job of its series speaks for it, but not where it has a rival that is nearer to it.
static void check_followed(const Arrivals *arrivals, const SeriesSides *series, const Job *job) {
    if (reports_agreement(series->b.report, job->report) == ~(Agreement)0)
        return;
    Measurement measurement = measurement_of_job(job);
    g_autoptr(GArray) rivals = rivals_find(arrivals->earlier, job, NULL);
    FOR_EACH (const Measurement, rival, rivals)
        if (agreement_weight(reports_agreement(rival->report, job->report)) >
                agreement_weight(reports_agreement(series->b.report, job->report)) &&
            !check_rival(arrivals, rival, &measurement, NULL))
            break;
}

static gint fastest_first(gconstpointer a, gconstpointer b) {
    return compare_doubles(report_timing((*(Job *const *)a)->report).time.value,
                           report_timing((*(Job *const *)b)->report).time.value);
}

// Jobs of one date that are far apart may be a day's progress, or repeats. As repeats, their median
// counts.
static void check_as_repeats(const Arrivals *arrivals, const SeriesSides *series) {
    g_autoptr(GPtrArray) repeats = g_ptr_array_new();
    FOR_EACH_PTR (Job, job, series->jobs)
        if (job->is_after && !report_obstacle(job->report) &&
            jobs_came_with_one_date(job, series->b.job))
            g_ptr_array_add(repeats, job);
    if (repeats->len < 2 || series->b.repeats)
        return;
    g_ptr_array_sort(repeats, fastest_first);
    Measurement median = measurement_of_job(repeats->pdata[repeats->len / 2]);
    check_against(arrivals, &series->a, &median,
                  "a later job of that day was faster, so add the time of day to their dates");
}

static void check_reruns(const Arrivals *arrivals, const SeriesSides *series) {
    const Job *newest = series->b.job, *partner = series->a.job;
    guint first = arrivals->ledger->entries->len;
    // Beside a job that stays, one with other fields may be a variant.
    g_autofree char *doubt = series->pair->is_rerun && partner->removed == STILL_THERE
                                 ? variant_advice(series->b.report, series->a.report)
                                 : NULL;
    arrivals_check_pair(arrivals, series->pair, doubt);
    bool has_failed = first < arrivals->ledger->entries->len;
    if (newest->added == ONLY_IN_B && !has_failed) {
        arrivals_check_rivals(arrivals, &series->b, partner);
        check_as_repeats(arrivals, series);
    }
    FOR_EACH_PTR (const Job, job, series->jobs) {
        if (job->added != ONLY_IN_B)
            continue;
        bool is_newest = job == newest || (series->b.repeats && jobs_are_repeats(job, newest));
        if (job->replaced &&
            !(is_newest && (has_failed || series->b.repeats || job->replaced == partner))) {
            Measurement before = measurement_of_job(job->replaced), after = measurement_of_job(job);
            check_against(arrivals, &before, &after, NULL);
        }
        if (!is_newest && newest->added != ONLY_IN_B) {
            check_older(arrivals, series, job);
            continue;
        }
        if (!is_newest && !job->replaced)
            check_followed(arrivals, series, job);
        arrivals->ledger->arrivals[ARRIVAL_JUDGED]++;
    }
}

static guint count_arrivals(const SeriesSides *series) {
    guint count = 0;
    FOR_EACH_PTR (const Job, job, series->jobs)
        count += job->added == ONLY_IN_B;
    return count;
}

static void check_unpaired(const Arrivals *arrivals, const SeriesSides *series) {
    Ledger *ledger = arrivals->ledger;
    const Report *report = series->b.report;
    g_autoptr(GArray) rules = ledger_rules_for(ledger, report);
    guint first = ledger->entries->len;
    bool is_sound = check_sound(ledger, &series->b, " in B");
    if (is_sound)
        check_budgets(ledger, &series->b);
    bool compares = is_sound && has_rule(rules, RULE_TIME, RULE_CPU) && !arrivals->pairing->seeker;
    bool is_judged = compares && series->b.job->added == ONLY_IN_B &&
                     arrivals_check_rivals(arrivals, &series->b, NULL);
    if (compares && !is_judged && report->config.nameless && arrivals->pairing->pairs->len)
        ledger_fail(ledger, INFINITY, report,
                    "cannot judge: it is new and has no usable name, so it may be a rerun; name "
                    "it, or its file or folder");
    else if (!is_judged && has_rule(rules, RULE_NEW, RULE_NEW))
        ledger_fail(ledger, 0, report, "new in B");
    else if (!is_judged)
        g_ptr_array_add(arrivals->new_jobs, (Report *)report);
    accept(arrivals, first, NULL, report);
    ledger->arrivals[is_judged ? ARRIVAL_JUDGED : ARRIVAL_NEW] += count_arrivals(series);
}

void arrivals_check_series(const Arrivals *arrivals, const SeriesSides *series) {
    if (series->is_filtered) {
        arrivals->ledger->arrivals[ARRIVAL_IGNORED] += count_arrivals(series);
    } else if (series->pair && !(series->a.job && series->b.job)) {
        arrivals_check_pair(arrivals, series->pair, NULL);
        arrivals->ledger->arrivals[ARRIVAL_JUDGED] += series->pair->is_rerun;
    } else if (series->pair) {
        check_reruns(arrivals, series);
    } else if (series->b.report) {
        check_unpaired(arrivals, series);
    }
}
