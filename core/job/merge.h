// One job is one row: the reports that several files hold of it are merged.
#pragma once

#include "core/job/job.h"
#include "core/report/collection.h"

// Of the Jobs that are one job, the most exact gets the facts of all, and the others are marked as
// merged into it. Jobs that share an id and disagree stay apart, with a warning. Quotes are found
// too.
void jobs_merge(const GPtrArray *jobs);

// The same for a collection, in place. Each job gets its quotes.
void collection_merge(Collection *collection);
