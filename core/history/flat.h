// Versions of a file, as bytes for a later run of the same build.
#pragma once

#include "core/history/version.h"

// The offsets of the texts of a summary that are no properties. They end with 0.
extern const size_t OTHER_SUMMARY_TEXTS[];

// Takes a list of an archive's FileVersions.
GBytes *versions_flatten(const GPtrArray *versions);

// Those versions again, and all that they point to.
typedef struct {
    FileVersion *versions; // they have no revision, path or blob
    Report *summaries;
    Report *blank; // what the first summary starts from
    GPtrArray *details;
    GStringChunk *texts;
    GPtrArray *lists;
} Restored;

// The bytes are not checked: they must be exactly what versions_flatten made.
Restored *versions_restore(const char *bytes);
void restored_free(Restored *restored);
