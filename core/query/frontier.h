// The variants of one model on one device, and those that no other beats on time and on a second
// figure.
#pragma once

#include "core/query/metric.h"
#include "core/report/collection.h"

typedef struct {
    Measurement measurement;
    double time, value; // NaN if not known
    bool is_unbeaten;
} Variant;

typedef struct {
    GArray *variants;         // Variant, the fastest first
    const Accuracy *accuracy; // the second figure; NULL for memory
} Frontier;

// Of the reports that have the model and device of `like`, which it borrows. `figure` counts
// through the metrics of accuracy and then memory, round and round.
Frontier *frontier_new(const Collection *collection, const GPtrArray *reports, const Report *like,
                       guint figure);
void frontier_free(Frontier *frontier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frontier, frontier_free)
