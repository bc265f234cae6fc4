// A case: one job that could have changed, as incidents are found among them.
#pragma once

#include "core/history/archive.h"

// What the jobs of an incident can have in common. Of two that pick the same jobs, the earlier is
// named.
typedef enum {
    FACET_VERSION, // the tool version that the job moved to
    FACET_NAME,
    FACET_COMPONENT, // of one model, so it implies the name
    FACET_DEVICE,
    FACET_RUNTIME,
    FACET_PRECISION,
    FACET_COUNT
} Facet;

// A number for each facet's value. 0 is none, which in a scope means any.
typedef struct {
    guint of[FACET_COUNT];
} Facets;

typedef struct {
    const Report *before, *after; // the same report for a job that is on one side only
    gconstpointer item;           // its PairRow, LoneRow or Series
    const Revision *from;         // in a history, where `before` came in
    GArray *causes;               // Cause; NULL until they are needed
    Facets facets;
    // The log of its ratio, or the share of accuracy lost; for missing, new and failed jobs, 1 or
    // 0.
    double change;
    bool is_of_time;
    bool unconfirmed;
    bool is_explained; // an incident has it
} Case;

GArray *case_list_new(guint expected);

// `numbers` is a key map that gives each value its number.
Facets facets_of(GHashTable *numbers, const Configuration *config);
// The number of the tool version that a job moved to, or 0. The lists are two reports' `versions`.
guint facet_of_version(GHashTable *numbers, const GArray *before, const GArray *after);
// NULL when the case has none.
char *case_facet_text(const Case *job, Facet facet);
const GArray *case_causes(Case *job);

// A loss as a Case's change. An error that rises from nothing would be an infinite one.
static inline double change_of_loss(double share) {
    return CLAMP(share, -1000, 1000);
}

bool facets_within(const Facets *facets, const Facets *scope);
