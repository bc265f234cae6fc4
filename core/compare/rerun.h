// Reruns: jobs alike in identity and options, kept in one log or in files named by job id or date.
#pragma once

#include "core/report/report.h"

Key rerun_key(const Report *report);

typedef enum { OLDEST_FIRST, NEWEST_FIRST } LogOrder;

// A map from each rerun key to the index in `reports`, plus one, of its newest job.
GHashTable *reruns_newest(const GPtrArray *reports, LogOrder order);
