// Shared by the files that load a history.
#pragma once

#include "core/load/load_history.h"
#include "core/load/parse_pool.h"
#include "core/load/scope.h"

// The revisions to walk. Without `newest` it is HEAD, and uncommitted work counts too.
typedef struct {
    char *newest, *excluded;
} RevisionRange;

// git_history.c
History *load_git_history(Repo *repo, RevisionRange range, Scope *scope, double threshold,
                          Monitor *monitor, GError **error);

// folder_history.c
History *load_folder_history(const char *const *paths, double threshold, Monitor *monitor,
                             GError **error);
