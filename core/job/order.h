// Which of two jobs came first. Diffs, gates, history and sorting all ask here.
#pragma once

#include "core/job/job.h"

// Negative if `a` came first, positive if `b` did, and 0 if nothing tells.
int jobs_order(const Job *a, const Job *b);

// A date or a commit puts `a` first. A merge proves nothing: to a branch that merges main, main's
// jobs seem to come after its own.
bool job_is_surely_before(const Job *a, const Job *b);
// Whether anything could place the job among others.
bool job_has_order(const Job *job);

// Sorts by the revision that added them, and by nothing else.
void jobs_sort_by_arrival(GPtrArray *jobs);

// Sorts oldest first. Jobs of unknown order end up side by side, in the order of their paths.
void jobs_sort(GPtrArray *jobs);

// The jobs that no other is known to follow, in their present order.
GPtrArray *jobs_newest(const GPtrArray *jobs);

// The same by the dates that the jobs state. If several remain, their commits are worth finding.
GPtrArray *jobs_newest_by_date(const GPtrArray *jobs);
