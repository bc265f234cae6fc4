// Two reports, the verdict on them and its likely causes.
#pragma once

#include "core/compare/cause.h"
#include "core/compare/verdict.h"

typedef struct {
    Report *a, *b;
    double threshold;
    Judgement judgement;
    GArray *causes; // Cause
} Pair;

Pair *pair_new(const Report *a, const Report *b, double threshold);
void pair_free(Pair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pair, pair_free)

// The verdict by median runs, when both sides have runs and it is another than by best runs.
bool pair_median_disagrees(const Pair *pair, Judgement *by_median);
