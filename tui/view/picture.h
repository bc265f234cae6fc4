// Numbers drawn in text.
#pragma once

#include "core/history/series.h"
#include "tui/view/table.h"

void add_bar(Line *line, Role role, double share, int width);
// The latest times of a series, a cell each.
void add_sparkline(Line *line, const Series *series);

// The runs of one or two reports on one axis, as rows that span from `column`.
void add_histograms(Table *table, guint column, guint8 depth, const Report *a, const Report *b);
