// A fetched job's files.
#pragma once

#include "core/fetch/hub.h"

// Writes the whole file or none, and replaces no other. Returns its path. `folder` may be NULL.
char *job_save(const FetchedJob *job, const char *folder, GError **error);

// Writes ID.log, ID_2.log and so on in the same way, and adds their paths.
bool logs_save(const FetchedJob *job, const char *folder, GPtrArray *paths, GError **error);
bool logs_are_saved(const char *id, const char *folder);
