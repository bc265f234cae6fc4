// perf.yaml copies one device's rows, ids and all, to devices that AI Hub lacks.
#pragma once

#include "core/report/report.h"

// Gives each copy among the Reports of one file the device that ran its job.
void reports_mark_borrowed(const GPtrArray *reports);
