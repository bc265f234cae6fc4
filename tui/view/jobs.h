// Lists of jobs: one a row, or pivoted.
#pragma once

#include "core/history/series.h"
#include "core/query/catalog.h"
#include "core/query/pivot.h"
#include "tui/view/table.h"

typedef struct {
    const Catalog *catalog;
    SortOrder order;
    StandardField group;    // FIELD_COUNT for none
    const Report *baseline; // optional, as is the history
    const History *history;
    double threshold;
    bool with_problems; // as the first rows
} JobList;

// The Listings that pass `query`, in the list's order.
GPtrArray *jobs_select(const JobList *list, const Query *query);
// Each job's node has its Listing as item. The table borrows `list`.
Table *jobs_view(const JobList *list, const GPtrArray *selection);

// What the signs and figures of its table mean.
void add_pivot_legend(Line *line, const Pivot *pivot);
// Borrows the pivot. Each node has its PivotRow as item.
Table *pivot_view(const Pivot *pivot);
