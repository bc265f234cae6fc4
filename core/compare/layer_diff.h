// Which layers account for a change.
#pragma once

#include "core/compare/alignment.h"

// In the order in which they deserve attention.
typedef enum {
    LAYERS_MOVED,   // to another unit
    LAYERS_CHANGED, // by more than noise, and by enough to matter
    LAYERS_ADDED,
    LAYERS_REMOVED,
    LAYERS_STEADY,
    LAYERS_KIND_COUNT
} LayerChangeKind;

// Aligned layers that are compared as one, because either side ran them as one.
typedef struct {
    LayerPair first, last; // the last is the one that carries the cost
    Label ops;
    guint count;
    double a, b; // NaN where that side's cost is in the other measure
} LayerChange;

// The cost of one op type or unit on each side.
typedef struct {
    Label name;
    guint a_count, b_count;
    double a, b;
} LayerTotal;

typedef struct {
    Alignment alignment;
    Measure measure;
    double a_total, b_total;
    GArray *changes[LAYERS_KIND_COUNT]; // LayerChange, the largest change first
    GArray *by_op, *by_unit;            // LayerTotal, likewise
} LayerDiff;

// NULL unless both have layers. Borrows from both reports.
LayerDiff *layer_diff_new(const Report *a, const Report *b);
void layer_diff_free(LayerDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LayerDiff, layer_diff_free)

// How much of a change in inference time by `ratio` the layers' total mirrors, from 0 to 1.
// NaN when their costs cannot be totalled.
double layer_diff_explains(const LayerDiff *diff, double ratio);
