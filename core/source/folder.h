// The files below a folder.
#pragma once

#include "core/source/file.h"

typedef bool (*NameFilter)(const char *name);

// As git, a walk leaves out symbolic links, submodules and other repositories.
typedef enum { REACH_ALL, REACH_AS_GIT } Reach;

// Gets a file's path below the root, or a folder's with the reason why it cannot be read.
// Returns false to stop the walk.
typedef bool (*FolderVisitor)(void *data, const char *place, const GError *error);

// Visits the regular files that pass `wanted`, in natural order. Hidden folders are skipped, and
// a folder that links lead to twice is visited once.
void folder_walk(const char *root, Reach reach, NameFilter wanted, FolderVisitor visit, void *data);
