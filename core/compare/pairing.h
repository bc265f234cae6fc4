// A diff is a history of two revisions: it pairs each side's newest measurement of each series.
#pragma once

#include "core/compare/pair.h"
#include "core/query/query.h"
#include "core/report/collection.h"

// The revisions of a diff. Jobs that both sides have count as older than those of one side.
enum { ON_BOTH_SIDES, ONLY_IN_A, ONLY_IN_B };

// One series, as the two sides have it.
typedef struct {
    GPtrArray *jobs;  // of both sides, borrowed
    Measurement a, b; // each side's newest; without a report if it has none
    const Pair *pair; // NULL unless both have one
    bool is_filtered; // the query leaves it out
} SeriesSides;

typedef struct {
    const Collection *a, *b;
    GPtrArray *pairs;           // Pair
    GPtrArray *only_a, *only_b; // Report, borrowed: the newest of each series that one side has
    GPtrArray *jobs;            // Job, of both sides
    GArray *series;             // SeriesSides; empty if the user chose two reports
    const Report *seeker;       // a single report that was matched against many, or NULL
    GPtrArray *candidates;      // Report, borrowed: those that tied for it
    const char *guess;          // why the job chosen for it may be the wrong one, or NULL
    double threshold;
} Pairing;

// Borrows both collections. A pair is kept if either of its sides passes `query`.
Pairing *pairing_new(const Collection *a, const Collection *b, const Query *query,
                     double threshold);
void pairing_free(Pairing *pairing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pairing, pairing_free)

// The one pair that the user asked about, or NULL when sets were compared or nothing paired.
const Pair *pairing_single(const Pairing *pairing);

// Equal for one row of one file on either side.
Key report_row_key(const Report *report);
