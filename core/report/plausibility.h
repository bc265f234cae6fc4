// The checks that every report passes after its reader, whatever the format.
#pragma once

#include "core/report/report.h"

// Drops figures that cannot be, warns of them, and decides whether the report is suspect.
void report_vet(Report *report);

// A stage as it probably was, on a page that multiplied time by 1,000 and memory by 2^20.
// False for any other report.
bool report_likely_stage(const Report *report, StageKind kind, Stage *likely);

// A count of layers or tokens, or 0 and a warning when the number is no count.
guint report_vet_count(Report *report, double count);

// A count that is not known is 0. One that cannot be leaves them all unknown, with a warning.
void report_set_placement(Report *report, const double counts[UNIT_COUNT]);
