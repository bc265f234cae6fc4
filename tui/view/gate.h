// What a gate says.
#pragma once

#include "core/gate/gate.h"
#include "tui/view/table.h"

// Its failures, its notes, and the line that adds up. On a terminal that line is the last, and in
// Markdown the first.
Table *gate_view(const Gate *gate, bool verdict_first);
