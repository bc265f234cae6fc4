// numerics.yaml from Qualcomm's ai-hub-models: a model's accuracy by precision and runtime.
#pragma once

#include "core/report/report.h"

// Gives each Report the figures of its own precision and runtime. Each is that of its own device
// or, failing that, of the first that has one.
bool numerics_read(const char *text, const GPtrArray *reports, GError **error);
