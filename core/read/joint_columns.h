// A column that holds several statistics: "Latency (min / median)" over "5.1 / 5.4 ms".
#pragma once

#include "core/read/grid.h"

// The table with a column for each statistic. It has no rows if there was nothing to split.
Grid grid_split_statistics(const Grid *grid);
