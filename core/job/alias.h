// A merged job has a fuller configuration than each of its files states. Its rerun may be written
// to only one of them: a script rewrites summary.json, and the README keeps the old id.
#pragma once

#include "core/job/job.h"

// Gives such a rerun the setup of the merged job, so that both are one series. Where its file's
// words could mean several merged jobs, it is left as it is. `jobs` are by arrival.
void jobs_resolve_aliases(const GPtrArray *jobs);
