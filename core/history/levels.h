// Fits a staircase to noisy numbers.
#pragma once

#include <glib.h>

typedef struct {
    guint start, end; // end is one past the last
    double value;     // the median of its numbers
} Level;

// The Levels that minimise the sum of absolute errors plus `penalty` for each change of level.
GArray *levels_fit(const double *numbers, guint count, double penalty);
