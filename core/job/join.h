// One report from two of one job: which fact comes from which.
#pragma once

#include "core/report/report.h"

// The reports of single files that a job's report was made from, the most exact first.
GPtrArray *report_sources(const Report *report);

// A report with the facts of `exact`, and those of `other` where it says more.
Report *reports_join(const Report *exact, const Report *other);
