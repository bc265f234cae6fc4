// The gate of `log`.
#include "core/gate/acceptance.h"
#include "core/gate/check.h"
#include "core/gate/falls.h"
#include "core/gate/rivals.h"
#include "core/gate/unread.h"

typedef struct {
    Ledger *ledger;
    const History *history;
    Acceptor *acceptor;
    Earlier *earlier;
    GHashTable *newest; // a path → its newest FileVersion
    bool has_accuracy;
} Nightly;

static void accept_at(Nightly *nightly, guint first, const Series *series, guint before, guint at) {
    if (first < nightly->ledger->entries->len)
        ledger_accept(nightly->ledger, first,
                      acceptance_of_point(nightly->acceptor,
                                          before == NO_INDEX ? NULL : series_point(series, before),
                                          series_point(series, at)));
}

static void fail_event(Ledger *ledger, const Rule *rule, const Series *series, const Event *event) {
    const Point *before = series_point(series, event->before),
                *point = series_point(series, event->at);
    double ratio = quantity_stated(point->timing.time) / quantity_stated(before->timing.time);
    g_autoptr(GArray) causes = series_causes(series, event->before, event->at);
    const Cause *cause = causes->len ? &g_array_index(causes, Cause, 0) : NULL;
    const char *lead = cause && cause_is_context(cause->kind) ? "; context: " : "; likely cause: ";
    ledger_fail(ledger, event->ratio, point->report, "time %s → %s (%s) at %.7s breaks %s%s%s",
                format_timing(before->timing).text, format_timing(point->timing).text,
                format_change(ratio).text, text_or(point_revision(point)->id, "its job"),
                rule->text.text, cause ? lead : "", cause ? cause->message : "");
}

// Returns whether it is a step that breaks the rule, accepted or not.
static bool check_event(Nightly *nightly, const Rule *rule, const Series *series,
                        const Event *event) {
    double time = quantity_stated(series_point(series, event->before)->timing.time),
           allowed = rule_allows(rule, time) * (1 + 1e-12);
    bool is_spike = event->kind == EVENT_SPIKE, is_over = is_spike || series->trend.unstable;
    bool stands = !is_spike && time * series_still_stands(series, event) > allowed;
    if (!stands && !(is_over && time * event->ratio > allowed))
        return false;
    guint first = nightly->ledger->entries->len;
    fail_event(nightly->ledger, rule, series, event);
    if (stands && event->kind == EVENT_STEP) {
        accept_at(nightly, first, series, event->before, event->at);
        return true;
    }
    const char *why_over = is_spike ? "a past spike" : "unstable";
    ledger_let_pass(nightly->ledger, first, stands ? "unconfirmed" : why_over, NULL);
    return false;
}

// By what share of itself a time may grow.
static double share_allowed(const Rule *rule, double time) {
    return rule_allows(rule, time) / time - 1;
}

// A drift is many small rises. It counts from `start`, or from a later point that is accepted, and
// up to the last point that another has confirmed.
static void check_drift(Nightly *nightly, const Rule *rule, const Series *series, guint start) {
    guint end = series->points->len;
    const Event *last = series_event_at(series, end - 1);
    end -= last && last->kind == EVENT_NEW;
    if (!(series->trend.drift > 1) || !measurement_is_timed(series_point(series, end - 1)))
        return;
    for (guint i = start + 1; i < end && settings_sections(ACCEPT_SECTIONS)->len; i++)
        start = acceptance_of_point(nightly->acceptor, NULL, series_point(series, i)) ? i : start;
    const Point *point = series_point(series, end - 1);
    double drift = series_drift(
        series, start, end,
        MIN(nightly->history->threshold, share_allowed(rule, point->timing.time.value)));
    Quantity now = point->timing.time, best = {quantity_stated(now) / drift, now.rounding};
    if (!(now.value > rule_allows(rule, best.value) * (1 + 1e-12)) ||
        one_rounds_to_other(now, best))
        return;
    guint first = nightly->ledger->entries->len;
    ledger_fail(nightly->ledger, drift, point->report,
                "time has drifted to %s (%s over its best level), which breaks %s",
                format_timing(point->timing).text, format_change(drift).text, rule->text.text);
    if (series->trend.unstable)
        ledger_let_pass(nightly->ledger, first, "unstable", NULL);
}

// A limit below the threshold needs the steps that the history passed over.
static void check_steps(Nightly *nightly, const Rule *rule, const Series *series) {
    double now = series->latest->timing.time.value, limit = share_allowed(rule, now);
    Series finer = *series;
    bool is_finer = limit < nightly->history->threshold * (1 - 1e-9);
    finer.trend = is_finer ? series_find_trend(series, limit) : series->trend;
    G_GNUC_UNUSED g_autoptr(GArray) events = is_finer ? finer.trend.events : NULL;
    guint level_start = 0;
    FOR_EACH (const Event, event, finer.trend.events)
        level_start = check_event(nightly, rule, &finer, event) ? event->at : level_start;
    check_drift(nightly, rule, &finer, level_start);
}

// Whether every job from `at` on would break the rules as the rival's rerun.
static bool stays_slower(const Nightly *nightly, const Series *series, guint at,
                         const Measurement *rival) {
    g_auto(Ledger) scratch = ledger_new(nightly->ledger->rules);
    for (; at < series->points->len; at++)
        if (!measurement_is_timed(series_point(series, at)) ||
            check_rerun(&scratch, rival, series_point(series, at)))
            return false;
    return true;
}

// A fast job may be taken for a spike. The diff that came after it failed, so this fails too, as
// soon as a second job confirms that.
static void check_confirmed(Nightly *nightly, const Series *series) {
    guint count = series->points->len, first = nightly->ledger->entries->len;
    if (count < 3 || series->trend.unstable ||
        !measurement_is_timed(series_point(series, count - 3)) ||
        history_is_too_old(nightly->history, series->latest) ||
        !stays_slower(nightly, series, count - 2, series_point(series, count - 3)))
        return;
    check_rerun(nightly->ledger, series_point(series, count - 3), series_point(series, count - 2));
    accept_at(nightly, first, series, count - 3, count - 2);
}

// A diff holds a job against its rivals too. So does this, for a series' first job and its latest
// ones, once another confirms it.
static void check_rivals(Nightly *nightly, const Series *series) {
    enum { LATEST_POINTS = 12 };
    guint count = series->points->len, first = nightly->ledger->entries->len;
    for (guint at = 0; at + 1 < count; at = MAX(at + 1, count - MIN(count, LATEST_POINTS))) {
        const Point *point = series_point(series, at), *before = at ? point - 1 : NULL;
        g_autoptr(GArray) rivals =
            history_is_too_old(nightly->history, point)
                ? NULL
                : rivals_find(nightly->earlier, point->job, before ? before->job : NULL);
        for (guint i = 0; rivals && i < rivals->len; i++) {
            const Measurement *rival = &g_array_index(rivals, Measurement, i);
            if (!stays_slower(nightly, series, at, rival))
                continue;
            g_autofree char *advice =
                rival_advice(point->report, rival->report, before ? before->report : NULL);
            check_rerun(nightly->ledger, rival, point);
            ledger_doubt(nightly->ledger, first, rival->report, advice);
            accept_at(nightly, first, series, at ? at - 1 : NO_INDEX, at);
            return;
        }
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
    guint first = nightly->ledger->entries->len, last = series->points->len - 1;
    double limit = INFINITY;
    FOR_EACH (const Rule, rule, rules)
        if (rule->kind == RULE_TIME && !rule->is_budget)
            limit = fmin(limit, share_allowed(rule, latest->timing.time.value));
    bool has_gap = false;
    for (guint i = 0; i < last && has_rule(rules, RULE_TIME, RULE_TIME); i++)
        has_gap |= may_hide_step(series_point(series, i), latest, limit);
    if (version->state == FILE_NO_REPORT)
        ledger_fail(nightly->ledger, INFINITY, latest->report, "its file no longer holds a report");
    else if (check_sound(nightly->ledger, latest, "") &&
             check_ordered(nightly->ledger, latest, "") && has_gap)
        ledger_fail(nightly->ledger, INFINITY, latest->report, "cannot judge: %s",
                    measurement_is_timed(latest)
                        ? "earlier jobs are timed by another statistic; start later, with --since"
                        : "the newest job has no time");
    accept_at(nightly, first, series, series_previous(series, last), last);
}

static void check_doubt(Nightly *nightly, const FileVersion *version, const Problem *doubt) {
    Problem placed = *doubt;
    placed.path = (char *)version->path;
    check_unread(nightly->ledger, &placed);
}

static bool is_too_old(const Nightly *nightly, const FileVersion *version) {
    const char *since = nightly->history->since, *date = version->revision->date;
    return since && date && strcmp(date, since) < 0;
}

// Where only some lines of a file are broken, each can be accepted by its address.
static void check_file(Nightly *nightly, const FileVersion *version) {
    if (version->state != FILE_READ) {
        ledger_fail(nightly->ledger, INFINITY, NULL, "%s cannot be read: %s", version->path,
                    version->problem);
        return;
    }
    FOR_EACH (const Problem, doubt, version->doubts)
        if (doubt->severity >= PROBLEM_BROKEN && !is_too_old(nightly, version))
            check_doubt(nightly, version, doubt);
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
            check_file(nightly, version);
}

// Enters what a file's newest version leaves unread and an older one did not.
static void check_doubts(Nightly *nightly, const FileVersion *older, Severity least) {
    const FileVersion *newest = g_hash_table_lookup(nightly->newest, older->path);
    if (!newest->doubts || !newest->asked_for || is_too_old(nightly, newest))
        return;
    g_autoptr(GHashTable) known_before = key_map_new(NULL);
    contents_add(known_before, older->doubts);
    FOR_EACH (const Problem, doubt, newest->doubts)
        if (doubt->line && (doubt->severity >= least || doubt->lacks_device) &&
            doubt->severity < PROBLEM_BROKEN && !problem_is_among(doubt, known_before))
            check_doubt(nightly, newest, doubt);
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
        ledger_fail(nightly->ledger, INFINITY, NULL,
                    "cannot judge: git cannot give all versions of %s; use a full clone", lacking);
}

static void check_series(Nightly *nightly, const Series *series) {
    const Job *latest = series->latest->job;
    const FileVersion *last_seen = latest->last_seen;
    // A row that is newly left out where a job went may be that job, without its time.
    if (series->standing == STANDING_ENDED) {
        check_doubts(nightly, last_seen, PROBLEM_HINT);
        return;
    }
    check_doubts(nightly, series_point(series, 0)->job->first_seen, PROBLEM_UNREAD);
    g_autoptr(GArray) rules = ledger_rules_for(nightly->ledger, latest->report);
    guint first = nightly->ledger->entries->len;
    check_newest(nightly, rules, series);
    FOR_EACH (const Rule, rule, rules)
        if (rule->kind == RULE_TIME && !rule->is_budget)
            check_steps(nightly, rule, series);
        else if (rule->kind == RULE_ACCURACY)
            nightly->has_accuracy |=
                check_falls(nightly->ledger, nightly->acceptor, nightly->history, rule, series);
    if (!ledger_has_ruled(nightly->ledger, first))
        check_confirmed(nightly, series);
    if (!ledger_has_ruled(nightly->ledger, first))
        check_rivals(nightly, series);
    nightly->ledger->arrivals[series->points->len > 1 ? ARRIVAL_JUDGED : ARRIVAL_NEW]++;
}

Gate *gate_history(const GateRequest *request, const History *history, const GPtrArray *selection) {
    g_auto(Ledger) ledger = ledger_new(request->rules);
    g_auto(Acceptor) acceptor = acceptor_new(request, history->repository, history->threshold);
    g_auto(Earlier) earlier = earlier_new();
    g_autoptr(GHashTable) newest = g_hash_table_new(g_str_hash, g_str_equal);
    Nightly nightly = {&ledger, history, &acceptor, &earlier, newest};
    FOR_EACH_PTR (const Job, job, history->jobs)
        if (!job->merged_into)
            earlier_add(&earlier, job);
    FOR_EACH_PTR (const Series, series, history->series)
        if (series->standing == STANDING_ENDED)
            earlier_add_ended(&earlier, series->latest->job);
    check_files(&nightly);
    check_whole(&nightly);
    bool has_past = false;
    FOR_EACH_PTR (const Series, series, selection) {
        has_past |= series->points->len > 1;
        check_series(&nightly, series);
    }
    if (history->since && !selection->len)
        ledger_note(&ledger, NULL, "no job is as new as %s", history->since);
    else if (!has_past && !history->since)
        ledger_fail(&ledger, INFINITY, NULL, "nothing to compare: no series has two points");
    if (selection->len && !nightly.has_accuracy &&
        has_rule(ledger.rules, RULE_ACCURACY, RULE_ACCURACY))
        ledger_fail(&ledger, INFINITY, NULL,
                    "cannot judge accuracy: no job of this history has one");
    ledger_note_filtered(&ledger, request->filter, history->series->len - selection->len, "series");
    FOR_EACH_PTR (const SettingsSection, section, settings_sections(IGNORE_SECTIONS))
        ledger_note(&ledger, NULL, "ignore=%s applies, from " SETTINGS_FILE, section->subject);
    Gate *gate = ledger_close(&ledger);
    gate->counts_series = true;
    return gate;
}
