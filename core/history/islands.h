// Islands: sets of files whose jobs have nothing to do with those of any other file. Most hold one
// model. Each can be studied on a thread of its own, and is small enough for the processor's cache.
#pragma once

#include "core/history/version.h"

typedef struct Islands Islands;

Islands *islands_new(void);
void islands_free(Islands *islands);

// The version must outlive the islands.
void islands_add(Islands *islands, const FileVersion *version);
// Splits versions that were added into one list for each island, keeping their order.
GPtrArray *islands_split(Islands *islands, const GPtrArray *versions);
