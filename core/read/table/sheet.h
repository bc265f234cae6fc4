// A sheet: the rows of a grid under one header, on their way to the plain shape of a job in each
// row.
#pragma once

#include "core/read/table/extractor.h"

typedef struct {
    Row *header, *rows;
    guint count; // of the rows
    Headings *headings;
    GStringChunk *strings;
    bool has_semicolons;
} Sheet;

// NULL if the row is too short.
static inline Cell *sheet_cell(const Sheet *sheet, guint row, guint column) {
    return column < sheet->rows[row].count ? sheet->rows[row].cells + column : NULL;
}

static inline const Heading *sheet_heading(const Sheet *sheet, guint column) {
    return heading_find(sheet->headings, NULL, row_text(sheet->header, column));
}

// The row has a text in its first cell and in no other.
bool row_has_lone_cell(const Row *row);

// A header of several rows, as "S24" over "FP16 | INT8", becomes one.
void sheet_join_header(Sheet *sheet);

// Keys that run down the first column, as in "Metric | FP32 | INT8", become the header. The new
// rows are added to `turned`, which owns them.
void sheet_turn(Sheet *sheet, GArray *turned);

// Blank cells at the start of a row, merged cells, and a blank model anywhere, mean "as above".
void sheet_fill_blanks(Sheet *sheet);

// Rewrites the figures with decimal points.
void sheet_settle_decimals(Sheet *sheet);

// Adds the jobs of a grid. `mentions` may be NULL.
void grid_read(Reading *reading, Whole *whole, GHashTable *devices, Grid *grid, Rank rank,
               const GArray *mentions);
