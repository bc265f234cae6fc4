// What a diff of two sets comes to: counts, where the changes concentrate, and what is gone.
#pragma once

#include "core/compare/pairing.h"

typedef struct {
    guint pairs, devices;
    double least, most; // their ratios
} Slowdowns;

// The pairs of one device, runtime or model.
typedef struct {
    const Report *example;
    guint pairs, faster, twice_faster;
    Slowdowns slower, twice_slower;
    double weight; // how much more slowdown it holds than its share
} Hotspot;

typedef enum { SPOT_DEVICE, SPOT_RUNTIME, SPOT_MODEL, SPOT_KIND_COUNT } SpotKind;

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
    guint verdicts[VERDICT_COUNT];
    guint timed;                       // pairs that are slower, faster or the same
    guint with_cause[2][CAUSE_COUNT];  // among the other timed pairs, then among slower ones
    GArray *hotspots[SPOT_KIND_COUNT]; // Hotspot, the heaviest first
    GArray *rows;                      // PairRow, the worst first
    GArray *missing, *added;           // LoneRow, whole models first
} Overview;

// Borrows from the pairing.
Overview *overview_new(const Pairing *pairing);
void overview_free(Overview *overview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overview, overview_free)

// A cause is telling only if it is clearly commoner among slower pairs than among the rest.
bool overview_cause_tells(const Overview *overview, CauseKind kind);

// Its slower jobs mostly doubled, and about as many halved: it is erratic, not slower.
bool hotspot_moves_both_ways(const Hotspot *spot);
