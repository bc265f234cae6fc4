// The gate of `log`.
#include "core/compare/acceptance.h"
#include "core/compare/failure.h"

typedef struct {
    GArray *failures;
    const History *history;
    Commits *commits;
    GHashTable *newest; // a path → its newest FileVersion
} Nightly;

static void accept_at(Nightly *nightly, guint first, const Series *series, guint before, guint at) {
    const Point *point = series_point(series, at);
    const char *from = before == NO_INDEX ? NULL : point_revision(series_point(series, before))->id;
    if (first < nightly->failures->len)
        accept_for(nightly->failures, first, acceptance_of_point(nightly->commits, from, point));
}

static void check_event(Nightly *nightly, const Rule *rule, const Series *series,
                        const Event *event) {
    const Point *before = series_point(series, event->before),
                *point = series_point(series, event->at);
    double time = quantity_stated(before->timing.time),
           allowed = rule_allows(rule, time) * (1 + 1e-12);
    bool stands = event->kind != EVENT_SPIKE && time * series_still_stands(series, event) > allowed;
    bool is_over = event->kind == EVENT_SPIKE || series->trend.unstable;
    if (!stands && !(is_over && time * event->ratio > allowed))
        return;
    guint first = nightly->failures->len;
    g_autoptr(GArray) causes = series_causes(series, event->before, event->at);
    const Cause *cause = causes->len ? &g_array_index(causes, Cause, 0) : NULL;
    add_failure(nightly->failures, event->ratio, point->report,
                "time %s → %s (%s) at %.7s breaks %s%s%s", format_timing(before->timing).text,
                format_timing(point->timing).text,
                format_change(quantity_stated(point->timing.time) / time).text,
                text_or(point_revision(point)->id, "its job"), rule->text.text,
                !cause                          ? ""
                : cause_is_context(cause->kind) ? "; context: "
                                                : "; likely cause: ",
                cause ? cause->message : "");
    if (stands && event->kind == EVENT_STEP)
        accept_at(nightly, first, series, event->before, event->at);
    else
        let_pass(nightly->failures, first,
                 stands                       ? "unconfirmed"
                 : event->kind == EVENT_SPIKE ? "a past spike"
                                              : "unstable",
                 NULL);
}

// By what share of itself a time may grow.
static double share_allowed(const Rule *rule, double time) {
    return rule_allows(rule, time) / time - 1;
}

// A limit below the threshold needs the steps that the history passed over.
static void check_steps(Nightly *nightly, const Rule *rule, const Series *series) {
    double now = series->latest->timing.time.value, limit = share_allowed(rule, now);
    Series finer = *series;
    bool is_finer = limit < nightly->history->threshold * (1 - 1e-9);
    finer.trend = is_finer ? series_find_trend(series, limit) : series->trend;
    G_GNUC_UNUSED g_autoptr(GArray) events = is_finer ? finer.trend.events : NULL;
    guint first = nightly->failures->len;
    FOR_EACH (const Event, event, finer.trend.events)
        check_event(nightly, rule, &finer, event);
    if (first == nightly->failures->len && series_has_drifted(&finer, 0) &&
        now > rule_allows(rule, now / finer.trend.drift)) {
        add_failure(nightly->failures, 0, series->latest->report, "time is %s over its best level",
                    format_change(finer.trend.drift).text);
        let_pass(nightly->failures, first, "no one step breaks the limit", NULL);
    }
}

// Steps are found by the newest job's statistic. An earlier job that lacks it could hide one,
// unless another statistic shows that the newest is within the limit.
static bool may_hide_step(const Point *earlier, const Point *latest, double limit) {
    if (!measurement_is_timed(earlier))
        return false;
    Judgement judgement = judge_measurements(earlier, latest, limit);
    Statistic statistic = MAX(latest->report->statistic, STATISTIC_BEST);
    return !known(judgement.ratio) || (judgement.verdict == VERDICT_SLOWER &&
                                       !known(report_time_by(earlier->report, statistic).value));
}

static void check_newest(Nightly *nightly, const GArray *rules, const Series *series) {
    const Point *latest = series->latest;
    const FileVersion *version =
        g_hash_table_lookup(nightly->newest, point_last_version(latest)->path);
    guint first = nightly->failures->len, last = series->points->len - 1;
    double limit = INFINITY;
    FOR_EACH (const Rule, rule, rules)
        if (rule->kind == RULE_TIME && !rule->is_budget)
            limit = fmin(limit, share_allowed(rule, latest->timing.time.value));
    bool has_gap = false;
    for (guint i = 0; i < last; i++)
        has_gap |= may_hide_step(series_point(series, i), latest, limit);
    if (version->state == FILE_NO_REPORT)
        add_failure(nightly->failures, INFINITY, latest->report,
                    "its file no longer holds a report");
    else if (check_sound(nightly->failures, latest, "") &&
             check_ordered(nightly->failures, latest, "") && has_gap)
        add_failure(nightly->failures, INFINITY, latest->report, "cannot judge: %s",
                    measurement_is_timed(latest)
                        ? "earlier jobs are timed by another statistic; start later, with --since"
                        : "the newest job has no time");
    accept_at(nightly, first, series, series_previous(series, last), last);
}

// A version that could not be read stops counting once a later one replaces it.
static void check_files(Nightly *nightly) {
    const GPtrArray *versions = archive_versions(nightly->history->archive);
    FOR_EACH_PTR (FileVersion, version, versions) {
        const FileVersion *other = g_hash_table_lookup(nightly->newest, version->path);
        if (!other || other->revision->order < version->revision->order)
            g_hash_table_insert(nightly->newest, (char *)version->path, version);
    }
    FOR_EACH_PTR (const FileVersion, version, versions)
        if (version->problem && version->asked_for && version->state != FILE_NO_REPORT &&
            version == g_hash_table_lookup(nightly->newest, version->path))
            add_failure(nightly->failures, INFINITY, NULL, "%s cannot be read: %s", version->path,
                        version->problem);
}

// What git could not give may hold a step, though the files are sound today.
static void check_whole(const Nightly *nightly) {
    const char *lacking = nightly->history->has_holes ? "the folders" : NULL;
    const GPtrArray *versions = archive_versions(nightly->history->archive);
    FOR_EACH_PTR (const FileVersion, version, versions) {
        const FileVersion *newest = g_hash_table_lookup(nightly->newest, version->path);
        if (!lacking && version->state == FILE_NOT_DOWNLOADED && version->asked_for &&
            newest->state != FILE_NO_REPORT)
            lacking = version->path;
    }
    if (lacking)
        add_failure(nightly->failures, INFINITY, NULL,
                    "cannot judge: git cannot give all versions of %s; use a full clone", lacking);
}

Gate *gate_history(const GArray *rules, const History *history, const GPtrArray *selection) {
    g_autoptr(GArray) failures = ARRAY_OF(Failure);
    g_autoptr(Commits) commits = commits_new(history->repository);
    g_autoptr(GHashTable) newest = g_hash_table_new(g_str_hash, g_str_equal);
    Nightly nightly = {failures, history, commits, newest};
    check_files(&nightly);
    check_whole(&nightly);
    bool has_past = false;
    FOR_EACH_PTR (const Series, series, selection) {
        has_past |= series->points->len > 1;
        if (series->standing == STANDING_ENDED)
            continue;
        g_autoptr(GArray) own = rules_for(rules, series->latest->report);
        check_newest(&nightly, own, series);
        FOR_EACH (const Rule, rule, own)
            if (rule->kind == RULE_TIME && !rule->is_budget)
                check_steps(&nightly, rule, series);
    }
    if (!has_past)
        add_failure(failures, INFINITY, NULL, "nothing to compare: no series has two points");
    return gate_new(failures);
}
