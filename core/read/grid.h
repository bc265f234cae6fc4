// The cells of a table, whichever format it came from.
#pragma once

#include "core/read/record.h"

typedef struct {
    guint line;
    guint first, count; // of its cells
} GridRow;

typedef struct {
    GArray *cells; // Cell, without headings
    GArray *rows;  // GridRow; the first is the header
    GStringChunk *strings;
    bool has_semicolons; // between its cells, which goes with decimal commas
    bool too_large;
    bool follows_jobs; // it goes on with a table of jobs, under a new header
    Subject subject;   // of its times, unless a caption says otherwise
    char *hint;        // once it is read: what would make jobs of its times, if it gave none
} Grid;

Grid grid_new(void);
// An empty table that is read in the same way.
Grid grid_new_like(const Grid *other);
void grid_clear(Grid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)

void grid_start_row(Grid *grid, guint line);
// `link` may be NULL.
void grid_add_cell(Grid *grid, const char *text, size_t length, const char *link);

static inline const GridRow *grid_row(const Grid *grid, guint index) {
    return &g_array_index(grid->rows, GridRow, index);
}

static inline Cell *grid_cells(const Grid *grid, const GridRow *row) {
    return &g_array_index(grid->cells, Cell, row->first);
}

// A long text that was copied into every cell that it spans could fill the memory.
static inline bool may_be_copied(const char *text) {
    enum { LONGEST_COPY = 200 };
    return strnlen(text, LONGEST_COPY) < LONGEST_COPY;
}

// NULL if the row is too short.
static inline Cell *grid_cell(const Grid *grid, guint row, guint column) {
    return column < grid_row(grid, row)->count ? grid_cells(grid, grid_row(grid, row)) + column
                                               : NULL;
}

// Empty if the row is too short.
static inline const char *grid_text(const Grid *grid, guint row, guint column) {
    const Cell *cell = grid_cell(grid, row, column);
    return cell ? cell->text : "";
}
