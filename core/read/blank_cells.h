// What people mean by the cells that they leave blank.
#pragma once

#include "core/read/grid.h"

// Blank cells at the start of a row, merged cells, and a blank model anywhere, mean "as above".
void grid_repeat_blank_cells(Grid *grid, const GArray *headings);

// The row has a text in its first cell and in no other.
bool grid_has_lone_cell(const Grid *grid, guint row);
// The table starts with such a row, has another, and has rows below each.
bool grid_has_groups(const Grid *grid);
// Whether a lone cell says something of the rows below it. One that fits its own column is a job
// that has not run yet.
bool may_head_rows(const char *text, Holds column, bool has_groups);
