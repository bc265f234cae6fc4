#include "core/read/syntax/form.h"

void row_clear(Row *row) {
    for (guint i = 0; i < row->inner_count; i++)
        row_clear(row->inner + i);
    g_free(row->inner);
    g_free(row->cells);
}

static void grid_free(gpointer grid) {
    g_array_unref(((Grid *)grid)->rows);
    g_free(grid);
}

Document document_new(void) {
    return (Document){g_ptr_array_new_with_free_func(grid_free),
                      g_ptr_array_new_with_free_func(g_free), g_string_chunk_new(4096),
                      ARRAY_OF(Cell)};
}

void document_clear(Document *document) {
    g_ptr_array_unref(document->grids);
    g_ptr_array_unref(document->captions);
    g_string_chunk_free(document->strings);
    g_array_unref(document->cells);
}

static const char *keep(Document *document, const char *text) {
    char *kept = text ? g_string_chunk_insert(document->strings, text) : NULL;
    if (kept)
        text_make_plain(kept);
    return kept ? g_strstrip(kept) : NULL;
}

const Caption *document_add_caption(Document *document, Caption caption) {
    caption.text = keep(document, caption.text);
    Caption *kept = g_memdup2(&caption, sizeof caption);
    g_ptr_array_add(document->captions, kept);
    return kept;
}

Grid *document_add_grid(Document *document, const Caption *caption) {
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){ARRAY_OF(Row), caption};
    g_array_set_clear_func(grid->rows, (GDestroyNotify)row_clear);
    g_ptr_array_add(document->grids, grid);
    return grid;
}

void document_add_cell(Document *document, Cell cell) {
    if (document->cells->len <= LIMIT_COLUMNS && document->cell_count++ <= LIMIT_CELLS)
        ARRAY_ADD(document->cells, Cell, keep(document, cell.key), keep(document, cell.text),
                  keep(document, cell.link), cell.line);
}

Row *document_end_row(Document *document, guint line) {
    Grid *grid = document->grids->pdata[document->grids->len - 1];
    guint count = document->cells->len;
    grid->is_too_large |=
        count > LIMIT_COLUMNS || document->cell_count > LIMIT_CELLS || grid->rows->len > LIMIT_JOBS;
    if (!grid->is_too_large || !grid->rows->len)
        ARRAY_ADD(grid->rows, Row, g_memdup2(document->cells->data, count * sizeof(Cell)), count,
                  line, count);
    g_array_set_size(document->cells, 0);
    return grid->is_too_large ? NULL : ARRAY_LAST(grid->rows, Row);
}
