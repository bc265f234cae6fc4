// Which of many jobs a single one should be compared with.
#pragma once

#include "core/report/report.h"

// Adds to `nearest` those of `others` that share the most with `seeker`.
void nearest_find(const Report *seeker, const GPtrArray *others, bool name_needed,
                  GPtrArray *nearest);

// Whether their names suggest two different models.
bool nearest_is_guess(const Report *seeker, const Report *found);
