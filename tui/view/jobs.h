// Lists of jobs: one a row, or pivoted.
#pragma once

#include "core/history/models.h"
#include "core/history/series.h"
#include "core/query/catalog.h"
#include "core/query/pivot.h"
#include "tui/view/table.h"

typedef struct {
    const Catalog *catalog;
    SortOrder order;
    StandardField group;    // FIELD_COUNT for none
    const Report *baseline; // optional
    double threshold;
    const Models *models;   // optional; with them, grouping by name makes a tree
    const GPtrArray *marks; // optional: Reports
} JobList;

// The Listings that pass `query`, in the list's order.
GPtrArray *jobs_select(const JobList *list, const Query *query);
// A model's node has its Model as item, and any other row that of a job: its Listing.
typedef enum { NODE_JOB, NODE_MODEL } JobNodeKind;

// A row's job or, for a model's row, its first: the one in most trouble. NULL for a heading.
const Listing *node_leading_job(const Node *node);
// The same, but NULL for a model with several series, since no one job stands for it.
const Listing *node_own_job(const Node *node);

// The table borrows `list`.
Table *jobs_view(const JobList *list, const GPtrArray *selection);

// Adds the nodes of the tree of model, series and job.
void jobs_add_tree(Table *table, const JobList *list, const GPtrArray *selection);

// What the signs and figures of its table mean.
void add_pivot_legend(Line *line, const Pivot *pivot);
// Borrows the pivot. Each node has its PivotRow as item.
// If it scrolls and is wide, each row starts with its best cell, which may be out of sight.
Table *pivot_view(const Pivot *pivot, bool scrolls);
