// The --by table: some fields across, the others down, a job in each cell.
#pragma once

#include "core/base/error.h"
#include "core/query/catalog.h"
#include "core/query/metric.h"

enum { MOST_LISTED_FIELDS = 16 };

typedef struct {
    const char *fields[MOST_LISTED_FIELDS]; // their keys
    guint count;
} FieldList;

bool field_list_parse(const char *text, FieldList *list, GError **error);

typedef struct {
    Measurement measurement; // of several variants, the best of their newest
    guint column, jobs;
} PivotCell;

typedef struct {
    const Listing *first;  // gives the row its labels
    const PivotCell *best; // NULL when no job of the row has a believable figure
    GArray *cells;         // PivotCell
} PivotRow;

typedef struct {
    FieldList across;
    Metric metric;
    Statistic statistic;      // that of most of its times
    const Accuracy *accuracy; // its first, or NULL
    FieldList down;           // the other fields in which rows differ
    FieldList constant;       // and those in which they do not
    GPtrArray *columns;       // a Listing with each column's labels
    GArray *rows;             // PivotRow
} Pivot;

enum { MOST_PIVOT_COLUMNS = 500 };

// Borrows the Listings of a selection, and keeps their order for its rows. Fails if it is too wide.
Pivot *pivot_new(const Collection *collection, const GPtrArray *selection, FieldList across,
                 Metric metric, GError **error);
void pivot_free(Pivot *pivot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pivot, pivot_free)

// A time of another statistic than the table's has no ratio, and is never the best.
bool pivot_can_compare(const Pivot *pivot, const Report *report);
