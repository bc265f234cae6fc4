#include "core/base/numbers.h"

static int by_value(const void *a, const void *b) {
    return compare_doubles(*(const double *)a, *(const double *)b);
}

void numbers_sort(double *numbers, size_t count) {
    qsort(numbers, count, sizeof *numbers, by_value);
}

double sorted_quantile(const double *sorted, size_t count, double fraction) {
    double place = fraction * (double)(count - 1);
    size_t below = (size_t)place, above = MIN(below + 1, count - 1);
    return sorted[below] + (sorted[above] - sorted[below]) * (place - (double)below);
}

double numbers_median(const double *numbers, size_t count) {
    g_autofree double *sorted = g_memdup2(numbers, count * sizeof *numbers);
    numbers_sort(sorted, count);
    return sorted_quantile(sorted, count, 0.5);
}
