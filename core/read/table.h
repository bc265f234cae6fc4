// The way from a table to records, and so to jobs.
#pragma once

#include "core/read/grid.h"

// Adds the jobs of the table. `caption` may be NULL.
void grid_read(Reading *reading, Grid *grid, const Caption *caption);
