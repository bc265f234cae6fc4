// Lays a Table out in a given width.
#pragma once

#include "tui/view/table.h"

// Widens the columns to hold this node's row.
void layout_measure(Table *table, guint index);

// Cuts and leaves out columns until they fit. Where columns scroll, `skipped` of them are passed
// over; returns how many of those that scroll are left to the right.
guint layout_fit(Table *table, int width, guint skipped);

// How much of a row the cursor's bar covers; ANY_WIDTH for all of it.
int layout_cursor_width(const Table *table);

// No lines when no column has a title.
GPtrArray *layout_header(const Table *table, int width);
void layout_row(const Table *table, guint index, int width, Line *out);
GPtrArray *layout_notes(const Table *notes, int width);
// The same as a table of one column, which a pane can show.
Table *layout_wrap(const Table *notes, int width);
