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

// These may be called on any thread.
const Revision *archive_add_revision(Archive *archive, Revision revision);
// Copies a version, and gives it a summary of each report. `reports` may be NULL.
const FileVersion *archive_make_version(Archive *archive, const FileVersion *version,
                                        const GPtrArray *reports);
// Copies a version whose summaries and problems the archive holds already.
const FileVersion *archive_copy_version(Archive *archive, const FileVersion *version);
// The array of versions that versions_flatten was given, without their revisions, paths and blobs.
const FileVersion *archive_restore(Archive *archive, const char *bytes);

// These are only for the thread that appends.
void archive_append(Archive *archive, const FileVersion *version);
const GPtrArray *archive_versions(const Archive *archive);
GPtrArray *archive_oldest_first(const Archive *archive);
// Splits a list of its versions into one for each island, keeping their order.
GPtrArray *archive_islands(Archive *archive, const GPtrArray *versions);
