// Many jobs side by side.
#pragma once

#include "core/compare/lineup.h"
#include "tui/view/table.h"

// "FASTEST  io_int8, 1.76× faster than base, for 0.3 less Top-1"
Table *lineup_verdict_view(const Lineup *lineup);

// A column for each job, after one of labels. `cursor` is the job to point at, or NO_INDEX. With
// `all`, the rows that are the same are unfolded.
Table *lineup_view(const Lineup *lineup, guint cursor, bool all);
