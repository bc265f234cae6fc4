// Gates. One passes only if it passes however the change is read, and one that cannot judge fails.
#pragma once

#include "core/compare/pairing.h"
#include "core/gate/rule.h"
#include "core/history/series.h"

// What B has and A lacks is one of these.
typedef enum {
    ARRIVAL_JUDGED,
    ARRIVAL_NEW,
    ARRIVAL_OLDER,
    ARRIVAL_QUOTE,
    ARRIVAL_IGNORED,
    ARRIVAL_UNREAD,
    ARRIVAL_KIND_COUNT
} ArrivalKind;

extern const char *const ARRIVAL_NAMES[ARRIVAL_KIND_COUNT];

typedef struct {
    GPtrArray *failures; // sentences, the worst first; none means that it passed
    GPtrArray *notes;    // sentences on what it let pass, and on the settings that had a say
    bool compares;       // it has a rule that needs two sides
    bool counts_series;  // it is of a history, where the arrivals are series
    guint reruns;        // how many pairs have a new job
    guint arrivals[ARRIVAL_KIND_COUNT];
    guint budgeted; // how many jobs were held against a budget
} Gate;

typedef struct {
    const GArray *rules;
    const char *filter; // as it was given, or NULL
    // The history between two revisions, to see what an accepted commit led to. It may give NULL.
    History *(*load_between)(const char *from, const char *to, double threshold);
} GateRequest;

Gate *gate_diff(const GateRequest *request, const Pairing *pairing);
// `reports` are some of the collection's.
Gate *gate_list(const GateRequest *request, const Collection *collection, const GPtrArray *reports);
// Fails on a confirmed slowdown that still stands, and on a series whose newest job failed.
Gate *gate_history(const GateRequest *request, const History *history, const GPtrArray *selection);
void gate_free(Gate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, gate_free)

// Checks the [gate] and [accept] sections of the settings, and puts them in force.
bool gate_take_settings(GError **error);
