// Gates. One that cannot judge fails, and says why.
#pragma once

#include "core/compare/pairing.h"
#include "core/compare/rule.h"

// Each returns the failures, as sentences; none means that the gate passed.
GPtrArray *gate_diff(const GArray *rules, const Pairing *pairing);
GPtrArray *gate_list(const GArray *rules, const GPtrArray *reports, const GArray *problems);
