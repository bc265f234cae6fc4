#include "core/read/grid.h"

Grid grid_new(void) {
    return (Grid){ARRAY_OF(Cell), ARRAY_OF(GridRow), g_string_chunk_new(4096)};
}

Grid grid_new_like(const Grid *other) {
    Grid grid = grid_new();
    grid.has_semicolons = other->has_semicolons;
    grid.follows_jobs = other->follows_jobs;
    grid.subject = other->subject;
    return grid;
}

void grid_clear(Grid *grid) {
    g_clear_pointer(&grid->cells, g_array_unref);
    g_clear_pointer(&grid->rows, g_array_unref);
    g_clear_pointer(&grid->strings, g_string_chunk_free);
    g_clear_pointer(&grid->hint, g_free);
}

void grid_start_row(Grid *grid, guint line) {
    grid->too_large |= grid->rows->len > LIMIT_JOBS;
    if (!grid->too_large)
        ARRAY_ADD(grid->rows, GridRow, line, grid->cells->len);
}

void grid_add_cell(Grid *grid, const char *text, size_t length, const char *link) {
    GridRow *row = ARRAY_LAST(grid->rows, GridRow);
    grid->too_large |= row->count >= LIMIT_COLUMNS || grid->cells->len >= LIMIT_CELLS;
    if (grid->too_large)
        return;
    char *kept = g_string_chunk_insert_len(grid->strings, text_or(text, ""), (gssize)length);
    text_make_plain(kept);
    ARRAY_ADD(grid->cells, Cell, NULL, g_strstrip(kept),
              link ? g_string_chunk_insert(grid->strings, link) : NULL);
    row->count++;
}
