// Finds the commit that added a job by its id alone, which needs no file to be parsed.
#pragma once

#include "core/job/job.h"
#include "core/source/repo.h"

// Sets the `commit` of Jobs of one revision, as a Collection's find_commits does. Those that are
// not traceable, or are from long ago, are left as they are.
void jobs_trace_by_id(Repo *repo, const char *revision, const GPtrArray *jobs);
// It has one of AI Hub's ids, and only one file, whose text has that id.
bool job_is_traceable(const Job *job);
