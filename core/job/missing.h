// Jobs that are looked for in many files, at a cost that grows with each file alone.
#pragma once

#include "core/job/job.h"

typedef struct Missing Missing;

// The Jobs must outlive it.
Missing *missing_new(const GPtrArray *jobs);
void missing_free(Missing *missing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Missing, missing_free)

// Takes out those that jobs_find_again finds in `file`, a list of Jobs, and returns them.
GPtrArray *missing_take_found(Missing *missing, const GPtrArray *file);

guint missing_count(const Missing *missing);
// Adds those that are left to `jobs`, in their order.
void missing_list(const Missing *missing, GPtrArray *jobs);
