// Reruns: jobs alike in identity and options, kept in one log or in files named by job id or date.
#pragma once

#include "core/report/report.h"

GHashTable *reruns_index(const GPtrArray *reports);

// The newest indexed report of which `report` could be a rerun, or NULL.
Report *reruns_newest(GHashTable *index, const Report *report);
