// Two measurements, the verdict on them and its likely causes.
#pragma once

#include "core/compare/cause.h"
#include "core/compare/verdict.h"

typedef struct {
    Report *a, *b;
    Measurement before, after; // timed by the statistic that both have
    const char *matched_by;
    bool is_rerun; // B has a job that A lacks, or the other way round
    double threshold;
    Judgement judgement;
    GArray *causes;    // Cause
    LayerDiff *layers; // see pair_layers
} Pair;

Pair *pair_of_measurements(const Measurement *a, const Measurement *b, double threshold);
// Judges the pair of two reports anew, as the measurements that they stand for.
void pair_take_repeats(Pair *pair, const Measurement *a, const Measurement *b);
void pair_free(Pair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pair, pair_free)

// Made when first asked for. NULL unless both sides have layers.
const LayerDiff *pair_layers(const Pair *pair);

// Some metric lost more than noise would.
bool pair_lost_accuracy(const Pair *pair);

// The verdict by median runs, when both sides have runs and it is another than by best runs.
bool pair_median_disagrees(const Pair *pair, Judgement *by_median);
