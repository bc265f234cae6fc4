// Every version of every report file that a history has read, with a summary of each job in it.
//
// One thread appends. What it has appended never moves or changes, so a History that points into
// the archive can be read on another thread meanwhile.
#pragma once

#include "core/history/version.h"

typedef struct Archive Archive;

Archive *archive_new(void);
Archive *archive_ref(Archive *archive);
void archive_unref(Archive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_unref)

// These copy what they are given, on any thread. `reports` may be NULL.
const Revision *archive_add_revision(Archive *archive, Revision revision);
const FileVersion *archive_make_version(Archive *archive, const FileVersion *version,
                                        const GPtrArray *reports);
// The same for a version whose jobs and problems are the archive's already.
const FileVersion *archive_make_like(Archive *archive, const FileVersion *version);
// An array of such versions, from what versions_flatten made.
const FileVersion *archive_restore(Archive *archive, const char *bytes);

// These are only for the thread that appends.
void archive_append(Archive *archive, const FileVersion *version);
const GPtrArray *archive_versions(const Archive *archive);
GPtrArray *archive_oldest_first(const Archive *archive);
// Splits a list of its versions into one for each island, keeping their order.
GPtrArray *archive_islands(Archive *archive, const GPtrArray *versions);
