// Reads versions of files into an archive: from the cache, from a longer version, or by parsing.
#pragma once

#include "core/history/archive.h"
#include "core/load/scope.h"

// A version that is yet to be read.
typedef struct {
    const Revision *revision;
    char *path;
    ObjectId blob;     // empty for a file that was deleted
    ObjectId numerics; // see scorecards.h
} Pending;

typedef struct VersionReader VersionReader;

// Borrows all three.
VersionReader *version_reader_new(Repo *repo, const Scope *scope, Archive *archive);
void version_reader_free(VersionReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VersionReader, version_reader_free)

// Give the versions of one file in a row, newest first.
void version_reader_add(VersionReader *reader, const Pending *pending);
void version_reader_add_uncommitted(VersionReader *reader, const Revision *revision,
                                    const char *path);
// Returns once all that were added are in the archive.
void version_reader_drain(VersionReader *reader);
