// The user's own time, set against a job.
#pragma once

#include "core/report/report.h"
#include "tui/view/table.h"

// `others` are the Reports that were given with it.
Table *mine_view(const Report *report, double time, const GPtrArray *others);
