// Order statistics.
#pragma once

#include <glib.h>

static inline int compare_doubles(double a, double b) {
    return (a > b) - (a < b);
}

void numbers_sort(double *numbers, size_t count);

// Interpolates between neighbours. `count` is at least 1.
double sorted_quantile(const double *sorted, size_t count, double fraction);

double numbers_median(const double *numbers, size_t count);
