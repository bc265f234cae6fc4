// A table in HTML inside Markdown, built from its tags as md4c hands them over.
#pragma once

#include "core/read/grid.h"

typedef enum { HTML_OTHER, HTML_TABLE, HTML_TABLE_END, HTML_ROW, HTML_CELL, HTML_CELL_END } HtmlTag;

HtmlTag html_tag(const char *tag);
// The value of an attribute in a tag, or NULL.
char *html_attribute(const char *tag, const char *name);

typedef struct {
    bool is_open, in_cell;
    guint columns, rows;          // that the open cell spans
    guint covered[LIMIT_COLUMNS]; // for each column, the rows still to come of a cell above
} HtmlTable;

void html_open_cell(HtmlTable *table, Grid *grid, const char *tag);
void html_close_cell(HtmlTable *table, Grid *grid, const char *text, const char *link);
// Call before the next row starts, and at the table's end.
void html_close_row(HtmlTable *table, Grid *grid);
