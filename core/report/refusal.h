// The nodes that the NPU would not take, as findings and causes name them.
#pragma once

#include "core/report/report.h"

// "5 nodes: norm_1, norm_2, norm_3 (LayerNorm) and 2 more", for an array of Refusal. A reason
// stands beside its op.
char *refusals_describe(const GArray *refused);

// The Refusals of `report` whose nodes `other` does not list.
GArray *refusals_only_in(const Report *report, const Report *other);
