// The order of jobs, pairs and series.
#pragma once

#include "core/base/error.h"
#include "core/job/job.h"
#include "core/query/metric.h"

typedef enum {
    SORT_NAME,
    SORT_DEVICE,
    SORT_TIME,
    SORT_MEMORY,
    SORT_DATE,
    SORT_CHANGE,
    SORT_COUNT,
    SORT_FIELD = SORT_COUNT
} SortKey;

// Unreversed, the smallest comes first, but for change, where the worst does.
typedef struct {
    SortKey key;
    bool reversed;
    const char *field; // for SORT_FIELD: its key, or the name of a figure such as accuracy
} SortOrder;

// Any word but those above is taken for a field.
SortOrder sort_parse(const char *text);
const char *sort_name(SortOrder order);
// Fails if it is by a field that none of the reports has.
bool sort_check(SortOrder order, const GPtrArray *reports, GError **error);

typedef struct {
    gconstpointer item;
    const Report *report;
    const Job *job; // optional; it knows more of the order than the report does

    double time, memory, change;
    const char *value; // of the field that it is being sorted by
    double figure;     // the same, if that field is a figure
} Sortable;

Sortable sortable_report(gconstpointer item, const Report *report, double change);

// Whether it has a value for the key. Those without one come last, reversed or not.
bool sortable_has(const Sortable *sortable, SortKey key);

// Sorts an array of Sortable. Equals keep their order.
void sortables_sort(GArray *sortables, SortOrder order);
// Sorts them, and returns their items.
GPtrArray *sortables_items(GArray *sortables, SortOrder order);

// The order by name.
int configurations_compare(const Configuration *a, const Configuration *b);
