// How each model of a catalogue stands: first by what its files say, and then by git's history.
#pragma once

#include "core/history/series.h"
#include "core/query/catalog.h"

typedef struct Model Model;

typedef struct {
    const Listing *listing; // its newest job
    Measurement newest;
    guint jobs;
    bool has_past;      // it has an earlier measurement
    double slowdown;    // that still stands, as a ratio; else 1
    const Series *past; // in the history, or NULL
    Model *model;
} ListedSeries;

struct Model {
    const char *name;
    guint series, jobs, failed, slower;
    Quantity best, worst;       // of the newest measurements
    Range token_times;          // the same, of a language model
    const ListedSeries *slowed; // the series with the largest slowdown, or NULL
};

typedef struct {
    Model *models; // by their group in the catalogue
    guint model_count;
    GArray *series;           // ListedSeries
    ListedSeries **series_of; // for each of the catalogue's listings
    guint *model_of; // the index of that series' model; a sort would be slow to look each one up
    const ListedSeries *slowed; // as in a Model
    guint failed, slower, reruns;
} Models;

Models *models_new(const Catalog *catalog, double threshold);
// Borrows the history until the next call.
void models_take_history(Models *models, const History *history);
void models_free(Models *models);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Models, models_free)

// The largest slowdown first, and then the most failures. It is 0 for two models without either.
int models_compare_trouble(const Model *a, const Model *b);
