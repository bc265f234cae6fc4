// Which of many jobs a single one should be compared with.
#pragma once

#include "core/report/report.h"

// Adds to `nearest` those of `others` that share the most with `seeker`.
void seek_likest(const Report *seeker, const GPtrArray *others, bool name_needed,
                 GPtrArray *nearest);

// Whether their names suggest two different models.
bool seek_is_guess(const Report *seeker, const Report *found);

// Leaves only the float job of several that tie, if that is the default of the seeker's format.
bool seek_assume_float(const Report *seeker, GPtrArray *nearest);
