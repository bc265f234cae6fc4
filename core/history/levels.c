#include "core/history/levels.h"

#include <math.h>

#include "core/base/each.h"
#include "core/base/numbers.h"

// Levels are chosen among the numbers themselves, thinned to at most this many.
enum { MOST_CANDIDATES = 512 };

static guint find_candidates(double *candidates, guint count, double penalty) {
    numbers_sort(candidates, count);
    double spacing = MAX(penalty / 32, (candidates[count - 1] - candidates[0]) / MOST_CANDIDATES);
    guint kept = 1;
    for (guint i = 1; i < count; i++)
        if (candidates[i] - candidates[kept - 1] > spacing)
            candidates[kept++] = candidates[i];
    return kept;
}

// Viterbi's algorithm. Returns, for each number, where the last level of the best fit that ends
// on it starts.
static guint *find_starts(const double *numbers, guint count, double penalty) {
    g_autofree double *candidates = g_memdup2(numbers, count * sizeof *numbers);
    guint candidate_count = find_candidates(candidates, count, penalty);
    g_autofree double *costs = g_new0(double, candidate_count);
    g_autofree guint *since = g_new0(guint, candidate_count);
    guint *starts = g_new0(guint, count);
    double best = 0;
    for (guint i = 0; i < count; i++) {
        double by_changing = best + penalty;
        best = INFINITY;
        for (guint k = 0; k < candidate_count; k++) {
            if (by_changing < costs[k]) {
                costs[k] = by_changing;
                since[k] = i;
            }
            costs[k] += fabs(numbers[i] - candidates[k]);
            if (costs[k] < best) {
                best = costs[k];
                starts[i] = since[k];
            }
        }
    }
    return starts;
}

GArray *levels_fit(const double *numbers, guint count, double penalty) {
    GArray *levels = ARRAY_OF(Level);
    if (!count)
        return levels;
    g_autofree guint *starts = find_starts(numbers, count, penalty);
    guint level_count = 0;
    for (guint end = count; end > 0; end = starts[end - 1])
        level_count++;
    g_array_set_size(levels, level_count);
    for (guint end = count; end > 0; end = starts[end - 1]) {
        guint start = starts[end - 1];
        g_array_index(levels, Level, --level_count) =
            (Level){start, end, numbers_median(numbers + start, end - start)};
    }
    return levels;
}
