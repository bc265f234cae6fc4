#include "core/gate/falls.h"

#include "core/gate/check.h"
#include "core/history/falls.h"

typedef struct {
    Ledger *ledger;
    Acceptor *acceptor;
    const Rule *rule;
    const Series *series;
} Trial;

static bool breaks(const Trial *trial, double loss) {
    return loss > trial->rule->limit + 1e-12;
}

// Returns whether it is a confirmed fall that stands, accepted or not.
static bool check_step(const Trial *trial, const Point *before, const Accuracy *figure, guint at) {
    const Point *point = series_point(trial->series, at);
    const Accuracy *after = accuracy_find(point->report, figure);
    if (!after || !breaks(trial, accuracy_loss(figure, after)))
        return false;
    guint first = trial->ledger->entries->len;
    fail_with_loss(trial->ledger, trial->rule, point->report,
                   (Loss){figure, after, accuracy_loss(figure, after)},
                   label_printf(" at %.7s", text_or(point_revision(point)->id, "its job")).text);
    bool stands = breaks(trial, series_standing_loss(trial->series, figure, at)),
         counts = stands && series_confirms(trial->series, figure, at);
    if (counts)
        ledger_accept(trial->ledger, first, acceptance_of_point(trial->acceptor, before, point));
    else
        ledger_let_pass(trial->ledger, first, stands ? "unconfirmed" : "a past dip", NULL);
    return counts;
}

// Many small losses: the last two points against the best one since `start`.
static void check_drift(const Trial *trial, guint start) {
    const Series *series = trial->series;
    guint confirmed = series_previous_scored(series, series->points->len - 1);
    Loss worst = {0};
    for (guint i = start; confirmed != NO_INDEX && i < confirmed; i++)
        FOR_EACH (const Accuracy, figure, series_point(series, i)->report->accuracy) {
            const Accuracy *now = accuracy_find(series->latest->report, figure);
            double loss = series_standing_loss(series, figure, confirmed);
            if (now && loss > worst.share &&
                accuracy_find(series_point(series, confirmed)->report, figure))
                worst = (Loss){figure, now, loss};
        }
    if (worst.before && breaks(trial, worst.share))
        fail_with_loss(trial->ledger, trial->rule, series->latest->report, worst,
                       " over several jobs");
}

// The job as the commit that added it had it; NULL if it went by another name.
static const Report *first_sighting(const Point *point) {
    const FileVersion *version = point_version(point);
    Key place = report_place(point->report, report_setup(point->report, true));
    for (guint i = 0; i < version->report_count; i++)
        if (report_place(version->reports[i], version->reports[i]->setup) == place &&
            reports_same_job(version->reports[i], point->report))
            return version->reports[i];
    return NULL;
}

// A figure that the newest job lacks could hide any loss. One that was rewritten makes no point.
static void check_newest(const Trial *trial) {
    const Series *series = trial->series;
    const Point *latest = series->latest;
    guint first = trial->ledger->entries->len,
          previous = series_previous_scored(series, series->points->len - 1);
    const Point *before = previous == NO_INDEX ? NULL : series_point(series, previous);
    if (before && latest->report->status != STATUS_FAILED)
        FOR_EACH (const Accuracy, figure, before->report->accuracy)
            if (!accuracy_find(latest->report, figure))
                ledger_fail(trial->ledger, INFINITY, latest->report,
                            "cannot judge %s: the newest job has no %s", trial->rule->text.text,
                            accuracy_name(figure));
    const Report *original = latest->report->accuracy->len ? first_sighting(latest) : NULL;
    Loss loss = original ? loss_between(original, latest->report) : (Loss){0};
    if (loss.before && breaks(trial, loss.share))
        fail_with_loss(trial->ledger, trial->rule, latest->report, loss, " in a rewritten row");
    if (first < trial->ledger->entries->len)
        ledger_accept(trial->ledger, first, acceptance_of_point(trial->acceptor, before, latest));
}

bool check_falls(Ledger *ledger, Acceptor *acceptor, const History *history, const Rule *rule,
                 const Series *series) {
    Trial trial = {ledger, acceptor, rule, series};
    guint count = series->points->len;
    if (series_previous_scored(series, count) == NO_INDEX)
        return false;
    // A fall from before --since counts only while the newest point alone confirms it.
    guint start = count > 3 && history_is_too_old(history, series_point(series, 1));
    for (guint at = start + 1; at < count; at++) {
        const Point *point = series_point(series, at);
        guint previous =
            point->report->accuracy->len ? series_previous_scored(series, at) : NO_INDEX;
        if (previous == NO_INDEX)
            continue;
        const Point *before = series_point(series, previous);
        FOR_EACH (const Accuracy, figure, before->report->accuracy)
            start = check_step(&trial, before, figure, at) ? at : start;
        if (settings_sections(ACCEPT_SECTIONS)->len && acceptance_of_point(acceptor, NULL, point))
            start = at;
    }
    check_drift(&trial, start);
    check_newest(&trial);
    return true;
}
