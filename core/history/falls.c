#include "core/history/falls.h"

guint series_previous_scored(const Series *series, guint index) {
    while (index-- > 0)
        if (series_point(series, index)->report->accuracy->len)
            return index;
    return NO_INDEX;
}

double series_standing_loss(const Series *series, const Accuracy *figure, guint start) {
    double least = NAN;
    for (guint i = start; i < series->points->len && !(least <= 0); i++) {
        const Accuracy *later = accuracy_find(series_point(series, i)->report, figure);
        least = later ? fmin(least, accuracy_loss(figure, later)) : least;
    }
    return least;
}

bool series_confirms(const Series *series, const Accuracy *figure, guint at) {
    while (++at < series->points->len)
        if (accuracy_find(series_point(series, at)->report, figure))
            return true;
    return false;
}

Fall series_fall_at(const Series *series, guint at) {
    const Report *report = series_point(series, at)->report;
    Fall fall = {
        report->accuracy->len ? series_previous_scored(series, at) : NO_INDEX, at, {.share = NAN}};
    if (fall.before != NO_INDEX)
        fall.loss = loss_between(series_point(series, fall.before)->report, report);
    // Nothing shows that a fall still stands once the jobs are scored by another metric.
    if (fall.loss.share > LEAST_LOSS)
        fall.loss.share = accuracy_find(series->latest->report, fall.loss.before)
                              ? fmax(series_standing_loss(series, fall.loss.before, at), 0)
                              : 0;
    return fall;
}

Fall series_worst_fall(const Series *series) {
    Fall worst = {NO_INDEX, NO_INDEX, {.share = LEAST_LOSS}};
    for (guint at = 1; series->latest->report->accuracy->len && at < series->points->len; at++) {
        Fall fall = series_fall_at(series, at);
        worst = fall.loss.share > worst.loss.share ? fall : worst;
    }
    return worst;
}
