// The history of the reports in a git repository.
#pragma once

#include "core/load/load_history.h"
#include "core/load/parse_pool.h"
#include "core/load/scope.h"

// The revisions to walk. Without `newest` it is HEAD, and uncommitted work counts too.
typedef struct {
    const char *newest, *excluded;
} RevisionRange;

// Leaves the repo with its objects closed.
History *load_git_history(Repo *repo, RevisionRange range, Scope *scope,
                          const HistoryRequest *request, Monitor *monitor, GError **error);
