// Falls: the losses of accuracy in a series that no later job has made good.
#pragma once

#include "core/compare/loss.h"
#include "core/history/series.h"

typedef struct {
    guint before, at; // `before` is the nearest earlier point with an accuracy, or NO_INDEX
    Loss loss;        // its share is as much as still stands
} Fall;

guint series_previous_scored(const Series *series, guint index);

// The least that the points from `start` on have lost of a figure. NaN if none has its metric.
double series_standing_loss(const Series *series, const Accuracy *figure, guint start);
// A later point than `at` has that metric too.
bool series_confirms(const Series *series, const Accuracy *figure, guint at);

// What became of the accuracy at a point, be it a fall or not.
Fall series_fall_at(const Series *series, guint at);
// The largest. Its `at` is NO_INDEX if none is past noise, or if the newest job has no accuracy.
Fall series_worst_fall(const Series *series);
