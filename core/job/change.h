// What became of the jobs of some files from one revision to the next.
#pragma once

#include "core/job/job.h"

// Without an id, only a time can show that a job in another file is the same.
bool report_may_move(const Report *report);

// For each Job of `after`, the same Job in `before`, or NULL if it is new.
GPtrArray *jobs_find_again(const GPtrArray *before, const GPtrArray *after);

// The same, and notes in the Jobs which were renamed, which overwrote which, and which logs are
// written newest first.
GPtrArray *jobs_follow(const GPtrArray *before, const GPtrArray *after);
