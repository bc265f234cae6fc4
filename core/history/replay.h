// Plays the versions of files, oldest first, to find when each job came and went.
#pragma once

#include "core/history/version.h"

// A list of Jobs, whose `first_seen` and `last_seen` are FileVersions.
GPtrArray *versions_replay(const GPtrArray *versions);
// Adds a Problem for each version that leaves a gap.
void versions_note_gaps(const GPtrArray *versions, GArray *problems);
