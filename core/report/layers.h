// What layers cost, and which of them ran as one.
#pragma once

#include "core/report/report.h"

typedef enum { MEASURE_NONE, MEASURE_TIME, MEASURE_CYCLES } Measure;

// Whether the measure says something about these layers: it covers at least half of those that
// cost anything. One timed CPU layer among a hundred counted NPU layers does not make a timing.
bool layers_measured_in(const GArray *layers, Measure measure);

// Time if the layers have it, else cycles.
Measure layers_measure(const GArray *layers);

double layer_cost(const Layer *layer, Measure measure);
bool layer_is_free(const Layer *layer);

// It has a cost, but only in the other measure.
bool layer_unmeasured(const Layer *layer, Measure measure);

// The operation, from the name when the type is only a piece of the name, as on QNN.
Label layer_op(const Layer *layer);

// A layer that costs something, with the free layers just before it: most likely one kernel.
typedef struct {
    const Layer *first;
    guint count;
    double cost;
} Block;

GArray *layers_fuse(const GArray *layers, Measure measure);

// Extends "Conv" to "Conv + Relu", leaving out repeats and whatever would make it long.
void ops_append(Label *ops, const Layer *layer);
Label block_ops(const Block *block);

// "int8" or "int16" when the layers convert to such a type, else NULL.
const char *layers_infer_precision(const GArray *layers);
