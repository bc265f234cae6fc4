// The newest measurement of each series: what budgets judge and tables show.
#pragma once

#include "core/job/measurement.h"
#include "core/report/collection.h"

// The newest Measurement of each list of a collection's Jobs. For an empty list it has no report.
// Finds the commits that added the jobs, where their dates leave the order open.
GArray *newest_of_each(const Collection *collection, const GPtrArray *lists);

// A series goes on through a change of options. A variant does not.
typedef enum { OF_EACH_SERIES, OF_EACH_VARIANT } Newest;

// The newest Measurements among some of a collection's Reports. They borrow those.
GArray *newest_measurements(const Collection *collection, const GPtrArray *reports, Newest of);

// The set of the Reports that stand for each variant's newest measurement. If nothing says which
// job is newest, all of that variant's are in it.
GHashTable *newest_reports(const Collection *collection, const GPtrArray *reports);
