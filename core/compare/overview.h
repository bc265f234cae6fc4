// The rows of a diff of two sets: each pair of jobs once, and what is gone or new.
#pragma once

#include "core/compare/pairing.h"

// One row of the list: a pair, with those that are the same two jobs under other devices.
typedef struct {
    const Pair *pair;
    guint copies;
    guint reach, devices; // on how many of this model's devices the verdict is the same
    char *search;
} PairRow;

// Jobs on one side only: a whole model, or one job with its copies under other devices.
typedef struct {
    GPtrArray *reports;
    bool whole_model;
    char *search;
} LoneRow;

typedef struct {
    GArray *rows;            // PairRow, the worst first
    GArray *missing, *added; // LoneRow, whole models first
} Overview;

// Borrows from the pairing.
Overview *overview_new(const Pairing *pairing);
void overview_free(Overview *overview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overview, overview_free)

// Equal for one job that a scorecard lists under several devices; 0 for a job that has no copies.
Key report_copy_key(const Report *report);
