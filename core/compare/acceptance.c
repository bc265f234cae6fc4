#include "core/compare/acceptance.h"

#include "core/compare/check.h"
#include "core/settings/settings.h"

const char *acceptance_by_id(const Report *job) {
    const char *reason = settings_acceptance(job->job_id, NULL);
    for (guint i = 0; job->parts && !reason && i < job->parts->len; i++)
        reason = settings_acceptance(((const Report *)job->parts->pdata[i])->job_id, NULL);
    return reason;
}

// By a commit of the interval that changed the job's model.
static const char *acceptance_by_model(Commits *commits, Interval interval, const Report *job) {
    if (!settings_accept_commits())
        return NULL;
    g_autoptr(GPtrArray) behind = commits_of_model(commits, interval, job);
    const char *reason = NULL;
    for (guint i = 0; !reason && i < behind->len; i++)
        reason = settings_acceptance(NULL, ((const PastCommit *)behind->pdata[i])->id.hex);
    return reason;
}

const char *acceptance_of_point(Commits *commits, const char *from, const Point *point) {
    const char *commit = point_revision(point)->id;
    const char *reason =
        text_or(acceptance_by_id(point->report), settings_acceptance(NULL, commit));
    return reason ? reason : acceptance_by_model(commits, (Interval){from, commit}, point->report);
}

static bool keeps_rules(const Between *between, const Measurement *a, const Measurement *b) {
    if (!a || !b || a == b)
        return true;
    g_autoptr(Pair) pair = pair_of_measurements(a, b, between->history->threshold);
    g_autoptr(GArray) rules = rules_for(between->rules, pair->b);
    g_autoptr(GArray) failures = ARRAY_OF(Failure);
    if (check_sound(failures, b, ""))
        check_change(failures, rules, pair);
    g_autoptr(Gate) gate = gate_new(failures);
    return !gate->failures->len;
}

// A commit accepts one step of a series. What came before and after that step must keep the rules.
// `start` may be NULL.
static const char *acceptance_of_series(const Between *between, Interval interval,
                                        const Measurement *start, const Series *series) {
    // Looking for a model's commits between each two points is slow, and seldom needed.
    bool model_has_one = acceptance_by_model(between->commits, interval, series->latest->report);
    const char *reason = NULL, *from = interval.from;
    const Point *previous = NULL;
    FOR_EACH (const Point, point, series->points) {
        const char *own = acceptance_of_point(between->commits, model_has_one ? from : NULL, point);
        if (own && !keeps_rules(between, start, previous))
            return NULL;
        if (own) {
            reason = own;
            start = point;
        }
        previous = point;
        from = point_revision(point)->id;
    }
    return reason && keeps_rules(between, start, series->latest) ? reason : NULL;
}

const char *acceptance_of_pair(const Between *between, const Pair *pair) {
    const char *reason = acceptance_by_id(pair->b);
    if (reason || !between->history)
        return reason;
    Interval interval = {pair->a->revision, pair->b->revision};
    const Series *series = history_find(between->history, history_report_key(pair->b));
    if (series)
        return acceptance_of_series(between, interval, &pair->before, series);
    // A total has no series, but its parts have. A job from outside the repository has neither.
    for (guint i = 0; pair->b->parts && !reason && i < pair->b->parts->len; i++) {
        const Series *part =
            history_find(between->history, history_report_key(pair->b->parts->pdata[i]));
        reason = part ? acceptance_of_series(between, interval, NULL, part) : NULL;
        series = part ? part : series;
    }
    return series ? reason : acceptance_by_model(between->commits, interval, pair->b);
}
