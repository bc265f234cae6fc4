// Which job of one collection is which of another. Nothing is dropped: the rest is new or missing.
#pragma once

#include "core/compare/pair.h"
#include "core/query/query.h"
#include "core/report/collection.h"

typedef struct {
    const Collection *a, *b;
    GPtrArray *pairs;           // Pair
    GPtrArray *only_a, *only_b; // Report, borrowed
    const Report *seeker;       // a single report that was matched against many, or NULL
    GPtrArray *candidates;      // Report, borrowed: those that tied for it
    bool guessed;               // the job chosen for it has no name in common with it
    double threshold;
} Pairing;

// Borrows both collections. A pair is kept if either of its sides passes `query`.
Pairing *pairing_new(const Collection *a, const Collection *b, const Query *query,
                     double threshold);
void pairing_free(Pairing *pairing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pairing, pairing_free)

// The one pair that the user asked about, or NULL when sets were compared or nothing paired.
const Pair *pairing_single(const Pairing *pairing);
