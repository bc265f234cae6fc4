#include "core/base/numbers.h"

static int by_value(const void *a, const void *b) {
    return compare_doubles(*(const double *)a, *(const double *)b);
}

// Most series have few points, and for those qsort takes several times as long.
void numbers_sort(double *numbers, size_t count) {
    enum { FEW = 32 };
    if (count > FEW) {
        qsort(numbers, count, sizeof *numbers, by_value);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        double number = numbers[i];
        size_t place = i;
        for (; place && numbers[place - 1] > number; place--)
            numbers[place] = numbers[place - 1];
        numbers[place] = number;
    }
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
