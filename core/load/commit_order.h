// Finds the commits that added jobs, for a list or a diff whose dates leave the order open.
#pragma once

#include <glib.h>

// `groups` are lists of Jobs. Walks back only until the newest job of each is known; the rest of a
// group is marked as older than that. Jobs outside git are left as they are.
void find_commits(const GPtrArray *groups);
