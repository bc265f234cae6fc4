// The differences that can explain a change in time, in words.
#pragma once

#include "core/compare/difference.h"

typedef struct {
    CauseKind kind;
    char *message;
} Cause;

// An array of Cause, most telling first.
GArray *causes_find(const Report *a, const Report *b);

static inline bool cause_is_context(CauseKind kind) {
    return kind >= CAUSE_GRAPH;
}
