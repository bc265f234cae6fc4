// What to look at first in one job. docs/layers.md has the source of each piece of advice.
#pragma once

#include "core/report/report.h"

typedef struct {
    const char *kind;
    char *evidence, *advice;
    double share; // of the layers' cost or, for runs, of the median run; NaN when not known
} Finding;

// An array of Finding, the largest share first. A healthy profile has none.
GArray *findings_of(const Report *report);

// Its layer counts, without the Quantize and Dequantize that are left on the CPU at its edges.
Placement placement_inside_edges(const Report *report);
