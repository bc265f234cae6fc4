// Whether a comma in a table's numbers parts decimals or thousands.
#pragma once

#include "core/read/grid.h"

// Rewrites the figures with decimal points. `headings` has a Heading for each column.
void grid_settle_decimals(Grid *grid, const GArray *headings);
