// The differences that can explain a change in time, in words.
#pragma once

#include "core/compare/difference.h"
#include "core/layers/layer_diff.h"

typedef struct {
    CauseKind kind;
    char *message;
    double share; // of the change in the layers' total; 0 where that is not known
} Cause;

GArray *cause_list_new(void);
// An array of Cause, most telling first. `ratio` is the change in time, and what pulls the other
// way is left out. Where the time did not move it is 1 or NaN, and all differences are given.
// `layers` may be NULL.
GArray *causes_find(const Report *a, const Report *b, double ratio, const LayerDiff *layers);

static inline bool cause_is_context(CauseKind kind) {
    return kind >= CAUSE_GRAPH;
}
