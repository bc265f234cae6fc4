// Gates. They judge the rows of a diff, list or log, and nothing else. One that cannot judge fails.
#pragma once

#include "core/compare/pairing.h"
#include "core/compare/rule.h"
#include "core/history/series.h"

typedef struct {
    GPtrArray *failures; // sentences, the worst first; none means that it passed
    GPtrArray *notes;    // sentences on what it saw and let pass
    bool compares;       // it has a rule that needs two sides
    guint pairs, reruns; // how many pairs it saw, and how many of those have a new job
} Gate;

// `between` is the history from A to B, which tells what an accepted commit led to. It may be NULL.
Gate *gate_diff(const GArray *rules, const Pairing *pairing, const History *between);
// `reports` are some of the collection's.
Gate *gate_list(const GArray *rules, const Collection *collection, const GPtrArray *reports);
// Fails on a confirmed step that still stands, and on a series whose newest job failed.
Gate *gate_history(const GArray *rules, const History *history, const GPtrArray *selection);
void gate_free(Gate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, gate_free)
