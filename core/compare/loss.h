// How much accuracy was lost between two jobs.
#pragma once

#include "core/report/accuracy.h"

// A share of the earlier figure. A smaller loss may be noise.
#define LEAST_LOSS 0.01

typedef struct {
    const Accuracy *before, *after;
    double share; // negative for a gain
} Loss;

// That of the metric that lost most, of those known to be better one way. Without any, its share is
// NaN.
Loss loss_between(const Report *a, const Report *b);

// "Top-1 76.1 → 31.2"
char *loss_describe(Loss loss);
