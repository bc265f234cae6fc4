// The figures in a cell of a table, as people type them.
#pragma once

#include "core/report/report.h"

// Nothing, a dash, "n/a" and the like.
bool cell_is_blank(const char *text);

// "5.25", "~5 ms", "5.2 ± 0.1 ms" or "5.2 ms (190 FPS)", but no range, limit or change. `unit`
// serves when the cell names none; with NULL it must name one.
bool cell_time(const char *text, const char *unit, Quantity *time);
// What follows that time, such as "(median)".
const char *cell_time_remark(const char *text);
// A figure with a unit of time stands anywhere in it.
bool text_has_time(const char *text);
// One figure, or a range. `is_range` tells "5 - 5" from "5".
bool cell_memory(const char *text, const char *unit, Range *memory, bool *is_range);
// "44.2" or "76.1%". NaN for anything else.
double cell_number(const char *text);

// The pieces of a cell such as "5.4ms 5MB NPU415".
typedef struct {
    size_t time_length;
    const char *memory, *units; // where each starts, or NULL
} CellResult;

// False unless it starts with a time.
bool cell_result(const char *text, const char *unit, CellResult *result);

// Also for "State.FAILED" and "runtime_failure". A remark in brackets does not count.
Status cell_status(const char *text);
// For a cell that stands where a result would.
bool cell_has_failed(const char *text);

// Layers as people describe them: "40 NPU, 2 CPU ops" or "all NPU (40 / 40 layers)". False if the
// cell has no such count.
bool cell_layers(const char *text, double counts[UNIT_COUNT]);
