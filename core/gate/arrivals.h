// The jobs that B has and A lacks, series by series.
#pragma once

#include "core/gate/acceptance.h"
#include "core/gate/rivals.h"

typedef struct {
    Ledger *ledger;
    const Pairing *pairing;
    Acceptor *acceptor;
    Earlier *earlier;
    GPtrArray *new_jobs; // gets their Reports
} Arrivals;

// Judges a pair that the user chose, or that of a series.
void arrivals_check_pair(const Arrivals *arrivals, const Pair *pair, const char *doubt);

// Judges and counts those of one series.
void arrivals_check_series(const Arrivals *arrivals, const SeriesSides *series);

// Judges a job against each of its rivals, and returns whether it has any. `partner` may be NULL.
bool arrivals_check_rivals(const Arrivals *arrivals, const Measurement *arrival,
                           const Job *partner);
