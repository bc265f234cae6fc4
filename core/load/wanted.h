// Which jobs are yet to be fetched.
#pragma once

#include "core/base/monitor.h"
#include "core/report/collection.h"

// Adds the ids of the jobs that the paths name or link to, and do not hold in full.
void jobs_mentioned(const GPtrArray *paths, GPtrArray *ids, GArray *problems, Monitor *monitor);

// The ids, each once, without those that a JSON file right in `folder` holds in full. It borrows
// them.
GPtrArray *jobs_unsaved(const GPtrArray *ids, const char *folder, guint *saved, Monitor *monitor);
