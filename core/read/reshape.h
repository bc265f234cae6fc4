// Brings a table into the plain shape: one header, and a record in each row.
#pragma once

#include "core/read/grid.h"

// Each gives a new table, which has no rows if there was nothing to do.

// A header of several rows, as "S24" over "FP16 | INT8", becomes one.
Grid grid_join_headers(Reading *reading, const Grid *grid);
// Keys that run down the first column, as in "Metric | FP32 | INT8", become the header.
Grid grid_turn(Reading *reading, const Grid *grid);
