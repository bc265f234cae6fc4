// What each column of a table holds, by its heading, its cells and the captions above it.
#pragma once

#include "core/read/grid.h"

// A Heading for each column. `caption` may be NULL.
GArray *grid_read_header(Reading *reading, const Grid *grid, const Caption *caption);

// Qualcomm's scorecard names no unit, and writes the month first.
// Returns whether the headings are its own.
bool adapt_to_scorecard(GArray *headings);
