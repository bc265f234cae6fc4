// Files, pipes and folders as bytes.
#pragma once

#include "core/base/error.h"

// Reads a file, a pipe or, for "-", standard input. Refuses what is past the size limit.
GBytes *file_read(const char *path, GError **error);

// Sets the error for a file of this size, if it is too large.
bool file_check_size(guint64 size, GError **error);

typedef bool (*NameFilter)(const char *name);

// Gets a file's path below the root, or a folder's with the reason why it cannot be read.
// Returns false to stop the walk.
typedef bool (*FolderVisitor)(void *data, const char *place, const GError *error);

// Visits the regular files that pass `wanted`, in natural order. Hidden folders are skipped, and
// a folder that links lead to twice is visited once.
void folder_walk(const char *root, NameFilter wanted, FolderVisitor visit, void *data);
