// Finds the files of a work tree that are not as its last commit has them.
#pragma once

#include "core/base/monitor.h"
#include "core/load/scope.h"

// Their paths from the top. A file that is absent is not among them: a sparse checkout lacks many.
GPtrArray *uncommitted_paths(Repo *repo, const ObjectId *head, Scope *scope, Monitor *monitor);
