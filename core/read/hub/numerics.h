// numerics.yaml from Qualcomm's ai-hub-models: a model's accuracy by precision and runtime.
#pragma once

#include "core/read/syntax/yaml_tree.h"
#include "core/report/report.h"

// The report with the figures of its own precision and runtime, or NULL if there are none. Each is
// that of its own device or, failing that, of the first that has one.
Report *numerics_apply(const YamlTree *numerics, const Report *report);
