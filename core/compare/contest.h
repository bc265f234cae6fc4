// Contests: jobs that are alternatives to one another, so that it matters which is fastest. An
// encoder is no alternative to a decoder, since both are shipped.
#pragma once

#include "core/report/report.h"

// For each of up to 64 Reports, finds the first that is in its contest. A set in which a model has
// variants is taken for a project with several models, and each of those has its own contests.
void contests_find(const GPtrArray *reports, bool is_set, guint *contests);
